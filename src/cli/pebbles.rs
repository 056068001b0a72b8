//! `revlist pebbles`

use super::args::{Format, Ranges, parse_count};
use super::session::Session;
use super::{Status, console};
use revlist::internal::report::sheet::{self, Field, Style};
use revlist::{PebbleGame, Period, Result, refuse, row};

const MAX_HEAP: u64 = 1_000_000_000_000_000_000;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("question").required(true).args(["heap", "table", "period"]))]
pub struct Args {
    /// Heap sizes, up to 10^18. Each is a separate question
    #[arg(value_parser = |text: &str| parse_count(text, "a heap", MAX_HEAP), allow_negative_numbers = true)]
    heap: Vec<u64>,
    /// The allowed moves, such as 1,2 or 1..3,7
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    take: Ranges,
    /// Whoever makes the last move loses
    #[arg(long)]
    misere: bool,
    /// Print position, type and winning moves for a range of heaps
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    table: Option<Ranges>,
    /// Print the least pre-period and period, of win/lose and of the Grundy values
    #[arg(long)]
    period: bool,
    /// The form of the output
    #[arg(long, default_value = "text")]
    format: Format,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        if let Some(highest) =
            self.table.as_ref().map(Ranges::highest).filter(|&highest| highest > MAX_HEAP)
        {
            refuse!("{highest} is past the limit of {MAX_HEAP} for a heap");
        }
        let game = PebbleGame::new(self.take.values(), self.misere, &session.control)?;
        let is_known =
            |heap: u64| game.wins(heap).is_some() && self.grundy(&game, heap) != Field::Unknown;
        let answered = if self.period {
            self.print_periods(&game)?;
            game.outcome_period().is_some() && (self.misere || game.grundy_period().is_some())
        } else if let Some(range) = &self.table {
            self.print_table(&game, range)?;
            is_known(range.highest())
        } else {
            self.print_heaps(&game, &game.lengths(&self.heap, &session.control)?)?;
            self.heap.iter().all(|&heap| is_known(heap))
        };
        if !answered {
            console::warn(&format!(
                "no period was proved within the limit of {} heaps for these moves",
                game.table_limit()
            ));
        }
        Ok(if answered { Status::Done } else { Status::Open })
    }

    fn grundy(&self, game: &PebbleGame, heap: u64) -> Field {
        if self.misere { Field::Undefined } else { Field::if_known(game.grundy(heap)) }
    }

    fn print_heaps(&self, game: &PebbleGame, lengths: &[Option<u32>]) -> Result<()> {
        let strategy = game.strategy();
        console::print(|out| {
            if self.format != Format::Text {
                let row = |(&heap, &length): (&u64, &Option<u32>)| {
                    row![
                        heap,
                        Field::if_known(game.wins(heap)),
                        Field::if_known(game.winning_moves(heap)),
                        self.grundy(game, heap),
                        Field::if_known(length),
                        Field::if_known(strategy.clone())
                    ]
                };
                return sheet::write(
                    out,
                    self.format.line_style(),
                    &["heap", "wins", "winning_moves", "grundy", "length", "strategy"],
                    self.heap.iter().zip(lengths).map(row),
                );
            }
            for (&heap, length) in self.heap.iter().zip(lengths) {
                let moves: Vec<String> = game
                    .winning_moves(heap)
                    .unwrap_or_default()
                    .iter()
                    .map(u64::to_string)
                    .collect();
                let mut parts = vec![match game.wins(heap) {
                    None => "the winner is not known".to_string(),
                    Some(false) => "the player to move loses".to_string(),
                    Some(true) if moves.is_empty() => {
                        "the player to move wins, having no move".to_string()
                    }
                    Some(true) => format!("the player to move wins: take {}", moves.join(" or ")),
                }];
                parts.push(length.map_or(
                    format!("the length of the game is computed only below {}", game.table_limit()),
                    |moves| format!("length of the game {moves}"),
                ));
                parts.extend(
                    (!self.misere)
                        .then(|| format!("Grundy value {}", self.grundy(game, heap).plain())),
                );
                writeln!(out, "Heap {heap}: {}.", parts.join("; "))?;
            }
            writeln!(
                out,
                "Strategy: {}.",
                strategy.as_deref().unwrap_or("no rule is known, since no period was proved")
            )
        })
    }

    fn print_table(&self, game: &PebbleGame, range: &Ranges) -> Result<()> {
        let row = |heap: u64| {
            let kind = game.wins(heap).map(|wins| if wins { "winning" } else { "losing" });
            Some(row![
                heap,
                kind?,
                game.winning_moves(heap),
                game.wins(heap),
                self.grundy(game, heap)
            ])
        };
        // A textbook's table has only the first three columns.
        let columns: &[&str] = if self.format == Format::Text {
            &["position", "type", "winning moves"]
        } else {
            &["heap", "type", "winning_moves", "wins", "grundy"]
        };
        console::print(|out| {
            sheet::write(
                out,
                self.format.style(),
                columns,
                range.values().map_while(row).map(|row| row[..columns.len()].to_vec()),
            )
        })
    }

    fn print_periods(&self, game: &PebbleGame) -> Result<()> {
        let periods = [("outcome", game.outcome_period()), ("grundy", game.grundy_period())];
        let periods = &periods[..if self.misere { 1 } else { 2 }];
        console::print(|out| match self.format {
            Format::Json => {
                let mut row: Vec<Field> = periods
                    .iter()
                    .map(|&(_, period)| period.map_or(Field::Unknown, Field::Period))
                    .collect();
                row.resize(2, Field::Undefined);
                row.push(Field::if_known(game.strategy()));
                sheet::write(out, Style::JsonLines, &["outcome", "grundy", "strategy"], [row])
            }
            Format::Csv => {
                let row = |&(name, found): &(&str, Option<Period>)| {
                    row![
                        name,
                        Field::if_known(found.map(|found| found.preperiod)),
                        Field::if_known(found.map(|found| found.period))
                    ]
                };
                sheet::write(
                    out,
                    Style::Csv,
                    &["sequence", "preperiod", "period"],
                    periods.iter().map(row),
                )
            }
            Format::Text => {
                for (name, (_, found)) in ["Win/lose", "Grundy values"].iter().zip(periods) {
                    writeln!(
                        out,
                        "{name}: {}.",
                        found.map_or("not found".to_string(), |found| format!(
                            "pre-period {}, period {}",
                            found.preperiod, found.period
                        ))
                    )?;
                }
                game.strategy().map_or(Ok(()), |strategy| writeln!(out, "Strategy: {strategy}."))
            }
        })
    }
}
