use revlist::{runtime::*, tables::*};
struct P(std::sync::Mutex<std::collections::BTreeMap<String, f64>>);
impl Progress for P { fn finished(&self, s: &str) {
  let st = s.split_once(':').unwrap().0.splitn(3,' ').nth(2).unwrap();
  for p in s.split_once('(').unwrap().1.split_once(')').unwrap().0.split(", ") { if let Some((k,v)) = p.split_once(' ') { *self.0.lock().unwrap().entry(format!("{st}/{k}")).or_default() += v.parse::<f64>().unwrap(); } }
  if revlist::knob("P",0)>0 { eprintln!("{s}"); } } }
fn main() {
    let a: Vec<u32> = std::env::args().skip(1).map(|s| s.parse().unwrap()).collect();
    let mut sel = Selection::rows(a[0]..=a[1]);
    if a.len() > 2 { sel = sel.with_lengths(a[2]..=a[3]); }
    let mut request: Request = sel.into();
    request.method = Method::ALL.get(revlist::knob("METHOD", 9) as usize).copied();
    let t = std::time::Instant::now();
    let mut l = Ledger::default(); let p = P(Default::default());
    Run { request: &request, archive: None, control: &Control::default(), progress: &p }.complete(&mut l).unwrap();
    let cells = request.selection.cells(&l);
    for n in a[0]..=a[1] { println!("{n} {}", cells.iter().filter(|c| c.n == n).map(|c| format!("{}/{}/{}", c.c.exact().unwrap_or(0), c.m.exact().unwrap_or(0), c.l.exact().unwrap_or(0))).collect::<Vec<_>>().join(" ")); }
    println!("{:?} {:.2?}", t.elapsed(), p.0.lock().unwrap());
}
