//! Flags and value syntaxes that several commands share.

use crate::engine::MAX_SWEEP_N;
use crate::engine::run::{Part, Refusal, Request};
use crate::formats::read::{bounded_number, read_list};
use crate::formats::write::sheet::Style;
use crate::formats::write::svg::Titling;
use crate::puzzle::{Class, Length, Limits, List, MAX_N, triangular};
use crate::results::{Method, Selection, Storage, Table};
use crate::search::Game;
use crate::system::{normalise, pattern, quoted};
use crate::{Result, refuse};
use clap::{Arg, ValueEnum};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
}

impl Format {
    /// For one table of rows.
    pub fn style(self) -> Style {
        match self {
            Format::Text => Style::Text,
            Format::Csv => Style::Csv,
            Format::Json => Style::JsonArray,
        }
    }

    /// For answers to separate questions.
    pub fn line_style(self) -> Style {
        if self == Format::Json { Style::JsonLines } else { self.style() }
    }
}

/// For what can also be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum ChartFormat {
    Text,
    Csv,
    Json,
    Svg,
}

impl ChartFormat {
    /// `None` for the picture.
    pub fn style(self) -> Option<Style> {
        match self {
            Self::Text => Some(Style::Text),
            Self::Csv => Some(Style::Csv),
            Self::Json => Some(Style::JsonArray),
            Self::Svg => None,
        }
    }
}

/// The flag of every command that draws.
#[derive(clap::Args)]
pub struct TitleArgs {
    /// In svg, leave out the title, for a paper that has its own caption
    #[arg(long)]
    no_title: bool,
}

impl TitleArgs {
    pub fn titling(&self, is_drawn: bool) -> Result<Titling> {
        if self.no_title && !is_drawn {
            refuse!("--no-title is for pictures: add --format svg, or drop it");
        }
        Ok(if self.no_title { Titling::Untitled } else { Titling::Titled })
    }
}

/// `12`, `6..12`, `6-12` or `6,8,10..12`, with both ends included.
#[derive(Clone, Debug)]
pub struct Ranges(Vec<RangeInclusive<u64>>);

impl FromStr for Ranges {
    type Err = crate::Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = normalise(text).replace("..=", "..").replace(" ..", "..").replace(".. ", "..");
        let range = |part: &str| {
            let hyphen = || part.split_once('-').filter(|(first, _)| !first.is_empty());
            let (first, last) = part.split_once("..").or_else(hyphen).unwrap_or((part, part));
            let (first, last) = (
                bounded_number(first, "a range", u64::MAX)?,
                bounded_number(last, "a range", u64::MAX)?,
            );
            if first > last {
                refuse!("the range {part} runs backwards: write {last}..{first}");
            }
            Ok(first..=last)
        };
        let ranges: Vec<_> = text
            .split([',', ' ', '{', '}'])
            .filter(|part| !part.is_empty())
            .map(range)
            .collect::<Result<_>>()?;
        if ranges.is_empty() {
            refuse!("the set is empty: give values such as 3, 1..3 or 1,4,10");
        }
        Ok(Self(ranges))
    }
}

impl Ranges {
    /// In the order written.
    pub fn values(&self) -> impl Iterator<Item = u64> {
        self.0.iter().cloned().flatten()
    }

    pub fn highest(&self) -> u64 {
        self.0.iter().map(|range| *range.end()).max().unwrap_or(0)
    }

    pub fn saturated(&self) -> Vec<RangeInclusive<u32>> {
        let narrow = |value: &u64| u32::try_from(*value).unwrap_or(u32::MAX);
        self.0.iter().map(|range| narrow(range.start())..=narrow(range.end())).collect()
    }

    /// The values up to `most`. Any beyond it are kept as one value, for a later check to name.
    pub fn set(&self, most: u32) -> BTreeSet<u32> {
        let beyond = Some(self.highest())
            .filter(|&value| value > most.into())
            .map(|value| u32::try_from(value).unwrap_or(u32::MAX));
        (0..=most)
            .filter(|&value| self.0.iter().any(|range| range.contains(&value.into())))
            .chain(beyond)
            .collect()
    }
}

/// A bare number is in MiB, as for Slurm.
pub fn parse_size(text: &str) -> Result<u64> {
    const MOST_MEBIBYTES: u64 = 1 << 23;
    match (parse_size::Config::new().with_binary().parse_size(text), text.trim().parse::<f64>()) {
        (Ok(0) | Err(_), _) => {
            refuse!("{} is not a size: write one such as 512M, 16G or 16GiB", quoted(text))
        }
        (Ok(MOST_MEBIBYTES..), Ok(_)) => {
            refuse!("a bare number is in MiB: for bytes, write {}B", text.trim())
        }
        (Ok(_), Ok(mebibytes)) => Ok((mebibytes * f64::from(1 << 20)) as u64),
        (Ok(bytes), _) => Ok(bytes),
    }
}

pub fn parse_seconds(text: &str) -> Result<Duration> {
    match text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()) {
        Some(duration) => Ok(duration),
        None => refuse!("{} is not a number of seconds, such as 10 or 0.5", quoted(text)),
    }
}

/// It needs a unit, since `--timeout` counts seconds and Slurm minutes.
pub fn parse_time(text: &str) -> Result<Duration> {
    match humantime::parse_duration(text.trim()) {
        Ok(time) if !time.is_zero() => Ok(time),
        _ => {
            refuse!("{} is not a length of time: write one such as 90min, 12h or 2d", quoted(text))
        }
    }
}

fn parse_table(name: &str) -> Result<Table> {
    name.trim().parse().map_or_else(
        |_| refuse!("there is no table {}: choose among C, M, L and L_any", quoted(name)),
        Ok,
    )
}

fn parse_shard(text: &str) -> Result<(u32, u32)> {
    match text
        .split_once('/')
        .and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)))
    {
        Some((index, count)) if (1..=count).contains(&index) => Ok((index, count)),
        _ => refuse!("write I/COUNT with I from 1 to COUNT, such as 2/8"),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum By {
    Length,
    Sum,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum MethodChoice {
    /// Whichever is expected to be fastest
    Auto,
    /// A sweep: one search of all the lists of one sum, with a bit of memory for each
    Matrix,
    /// A plainer sweep, which takes the lists one by one. It is slow, and serves as a check
    Scalar,
    /// A sweep of the shorter lists alone. Longer ones are shown to lead to those. It takes far less memory
    Descent,
    /// A search from each start
    Single,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum StoreChoice {
    /// The fastest one that fits in --memory
    Auto,
    /// Keep a bit for each list, which it shares with its reverse
    Full,
    /// Keep no bits for the longest lists, and work those out when needed. It takes far less memory
    Stepping,
    /// A faster layout, for a sweep that stores only lists of up to 11 elements
    Flat,
}

/// Which lists of a class a sweep holds.
#[derive(clap::Args)]
pub struct SweepArgs {
    /// How a sweep, which searches all the lists of one sum at once, keeps them in memory. Every choice gives the same results
    #[arg(long, default_value = "auto")]
    store: StoreChoice,
    /// Let a sweep store only lists of at most this many elements. A start that it leaves in doubt gets a search of its own, so the results are the same. This is not the cap of the table L. Under --method descent, longer lists are taken down to these [default: the fastest]
    #[arg(long, value_name = "LENGTH")]
    cap: Option<u32>,
}

impl SweepArgs {
    pub fn request(&self, selection: Selection) -> Request {
        let storage = match self.store {
            StoreChoice::Auto => None,
            StoreChoice::Full => Some(Storage::Full),
            StoreChoice::Flat => Some(Storage::Flat),
            StoreChoice::Stepping => Some(Storage::Stepping),
        };
        Request { storage, cap: self.cap.map(Length), ..selection.into() }
    }
}

/// A refusal, with the flags that would work.
pub fn advised(refusal: Refusal) -> crate::Error {
    let advice = match refusal {
        Refusal::NoRow | Refusal::Row(_) => "change -n".to_string(),
        Refusal::Lengths { .. } => "change -k".to_string(),
        Refusal::Sums { .. } => "change --sum".to_string(),
        Refusal::LengthsBySum => "drop -k, which cannot go with --sum or --by sum".to_string(),
        Refusal::CapsBySum => "by sum, use --only C,M".to_string(),
        Refusal::NoSweep(part, _) if part.n() > MAX_SWEEP_N => {
            "use --method single, without --cap or --store".to_string()
        }
        Refusal::TooManyStarts(_) | Refusal::NoSweep(..) => "use --method matrix".to_string(),
        Refusal::CapWithoutSweep => "drop --cap or --method".to_string(),
        Refusal::StoreWithoutMatrix(_) => "drop --store or --method".to_string(),
        Refusal::LowCap { cap: cap @ 3.., least, by_sum: false, .. } => {
            format!("use --cap {least}, or -k 1..{}", cap - 1)
        }
        Refusal::LowCap { least, .. } => format!("use --cap {least}"),
        Refusal::OutOfReach(Part::Cell { n, .. }, last) => {
            format!("in row {n}, -k 1..{last} works")
        }
        Refusal::OutOfReach(Part::Class(Class { n, .. }), last) => {
            format!("in row {n}, --sum {}..{last} works", n + 1)
        }
    };
    crate::Error::Input(format!("{refusal}; {advice}"))
}

/// Rows and lengths.
#[derive(clap::Args)]
pub struct Cells {
    /// The rows, that is, the largest value of the starts: such as 12, 6..12 or 6,8,10..12
    #[arg(short, value_name = "RANGE", allow_hyphen_values = true, required = true)]
    n: Option<Ranges>,
    /// Only the starts with this many elements: such as 5 or 3..6 [default: all]
    #[arg(short, value_name = "RANGE", allow_hyphen_values = true)]
    k: Option<Ranges>,
}

impl Cells {
    /// For `mut_arg` on `n`, in a command that has rows of its own to offer.
    pub fn with_default_rows(default: &str) -> impl FnOnce(Arg) -> Arg {
        move |n| {
            let help = n.get_help().expect("it has a doc comment");
            let help = format!("{help} [default: {default}]");
            n.required(false).help(help)
        }
    }

    pub fn rows(&self) -> Option<BTreeSet<u32>> {
        self.n.as_ref().map(|rows| rows.set(MAX_N))
    }

    pub fn lengths(&self) -> Option<BTreeSet<u32>> {
        self.k.as_ref().map(|lengths| lengths.set(MAX_N))
    }

    /// Without `-n`, it has every row.
    pub fn selection(&self) -> Selection {
        let rows = self.rows().unwrap_or_else(|| (1..=MAX_N).collect());
        Selection { lengths: self.lengths(), ..Selection::rows(rows) }
    }
}

/// Rows, lengths and sums.
#[derive(clap::Args)]
pub struct CellsAndSums {
    #[command(flatten)]
    cells: Cells,
    /// Only the starts whose elements add up to this: such as 30 or 30..36
    #[arg(long, value_name = "RANGE")]
    sum: Option<Ranges>,
}

impl CellsAndSums {
    pub fn selection(&self) -> Selection {
        Selection {
            sums: self.sum.as_ref().map(|sums| sums.set(triangular(MAX_N))),
            ..self.cells.selection()
        }
    }
}

/// Refuses the cells that `table` would.
pub fn within_reach(selection: Selection) -> Result<Selection> {
    let request = Request::from(selection);
    request.validate().map(|()| request.selection).map_err(advised)
}

/// The rules of a game that is not the usual one.
#[derive(clap::Args)]
pub struct GameArgs {
    /// The largest value allowed, n [default: the largest value in the list or in the goal]
    #[arg(long, value_name = "N")]
    max: Option<u32>,
    /// The list to reach, in quotes or with commas: "3 5 7" or 3,5,7 [default: the reverse of the list]
    #[arg(long, value_name = "LIST", value_parser = |text: &str| read_list(text, Limits::SEARCH), allow_hyphen_values = true)]
    to: Option<List>,
}

impl GameArgs {
    pub fn game(&self, max_length: Option<u32>) -> Game {
        Game { to: self.to.clone(), max: self.max, max_length }
    }
}

/// The shell divides a goal that has no quotes, and its later elements then pass for something else.
/// If the words of a command look so, this says how to write the goal.
pub fn unquoted_goal(words: &[String]) -> Option<String> {
    let goal = elements_after("--to", words);
    (goal.len() > 1).then(|| {
        format!("--to takes one word, so put the goal in quotes: --to \"{}\"", goal.join(" "))
    })
}

/// If `check` was given a list, as `solve` would be, this says how to pass it.
pub fn list_for_file(words: &[String]) -> Option<String> {
    let list = elements_after("check", words).join(" ");
    let is_list = read_list(&list, Limits::REPLAY).is_ok_and(|list| list.length() > 1);
    is_list
        .then(|| format!("check reads a game from a file or a pipe: echo '{list}' | revlist check"))
}

/// The words that follow `mark`, as far as they look like parts of a list.
fn elements_after<'a>(mark: &str, words: &'a [String]) -> Vec<&'a str> {
    let words = words.iter().map(String::as_str).skip_while(|&word| word != mark).skip(1);
    words.take_while(|word| pattern!(r"^[\[(]?\d[\d,; ]*[\])]?$").is_match(word)).collect()
}

/// The flags that `table` and `plan` share.
#[derive(clap::Args)]
pub struct RequestArgs {
    #[command(flatten)]
    cells: CellsAndSums,
    /// Give the table a column for each length of start, or for each sum [default: length, unless --sum is given]
    #[arg(long)]
    by: Option<By>,
    /// Only these tables, among C, M, L and L_any, which is L with no limit on the moves [default: C,M,L]
    #[arg(long, value_name = "TABLES", value_delimiter = ',', value_parser = parse_table)]
    only: Vec<Table>,
    /// How to search. All methods give the same values
    #[arg(long, default_value = "auto")]
    method: MethodChoice,
    #[command(flatten)]
    sweep: SweepArgs,
    /// Do one share of the work: 2/8 is the second of eight. Merge the shares, and run them again on the merged results: twice in all, and three times from row 16 on
    #[arg(long, value_name = "I/COUNT", value_parser = parse_shard)]
    shard: Option<(u32, u32)>,
    /// For a double-check, in a new directory. With any number but 0, the search sets out from other lists and works in another order. It must give the same values
    #[arg(long, value_name = "N", default_value_t = 0)]
    variant: u64,
    /// How often `table` saves the state of a long search. Saving never takes more than about a quarter of the time
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = parse_seconds)]
    pub checkpoint_every: Duration,
}

impl RequestArgs {
    pub fn request(&self) -> Result<Request> {
        let request = self.as_given();
        request.validate().map(|()| request).map_err(advised)
    }

    /// It may have cells that cannot be computed.
    pub fn as_given(&self) -> Request {
        let mut selection = self.cells.selection();
        if self.by.map_or(selection.sums.is_some(), |by| by == By::Sum) {
            selection = selection.by_sum();
        }
        if !self.only.is_empty() {
            selection = selection.with_tables(self.only.iter().copied());
        }
        let method = match self.method {
            MethodChoice::Auto => None,
            MethodChoice::Matrix => Some(Method::Matrix),
            MethodChoice::Scalar => Some(Method::Scalar),
            MethodChoice::Descent => Some(Method::Descent),
            MethodChoice::Single => Some(Method::Single),
        };
        Request {
            method,
            shard: self.shard,
            variant: self.variant,
            ..self.sweep.request(selection)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_and_sizes_are_read_in_every_form() {
        let values = |text: &str| text.parse::<Ranges>().unwrap().values().collect::<Vec<_>>();
        assert_eq!(values("6,8,10..12"), [6, 8, 10, 11, 12]);
        assert_eq!(values("6-8"), values("6..8"));
        assert_eq!(values("1e3"), [1000]);
        for bad in ["", "8..6", "-1", "1..", "x", "1.5", "1..2..3"] {
            assert!(bad.parse::<Ranges>().is_err(), "{bad}");
        }
        assert_eq!(
            ["512M", "16G", "16GiB", "1048575", "1048576", "4096B"]
                .map(|size| parse_size(size).unwrap()),
            [512 << 20, 16 << 30, 16 << 30, 1_048_575 << 20, 1 << 40, 4096]
        );
        let minutes = |time| parse_time(time).map(|it| it.as_secs() / 60).ok();
        assert_eq!(["90min", "1.5h", "1h 30m", "2d"].map(minutes), [90, 90, 90, 2880].map(Some));
        assert_eq!(["12", "0h", "-1h", "12:00", "tonight"].map(minutes), [None; 5]);
        assert!(parse_size("4000000000").unwrap_err().to_string().contains("4000000000B"));
    }
}
