//! `revlist export`

use super::args::By;
use super::{Status, console, session};
use clap::ValueEnum;
use revlist::internal::model::{Ledger, Measure, Table};
use revlist::internal::puzzle::{Class, MAX_N};
use revlist::internal::report::sheet::{self, Field, Style};
use revlist::internal::report::{Grid, oeis, solution_text, svg};
use revlist::{Cell, Error, Result, Solution, Value, refuse, row};
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum What {
    /// Solvable starts. As svg, the solvable share C/Total
    #[value(name = "C")]
    C,
    /// The most moves needed
    #[value(name = "M")]
    M,
    /// The length needed within M moves
    #[value(name = "L")]
    L,
    /// The length needed with any number of moves
    #[value(name = "L_any")]
    LAny,
    /// The row maxima of M, for complete rows
    A,
    /// Every cell in which any value is proved, with the columns of `table`
    Cells,
    /// Each cell's hardest list with a shortest solution, and the list that forces L
    Witnesses,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    #[value(alias = "text")]
    Triangle,
    Csv,
    Json,
    Bfile,
    Oeis,
    Markdown,
    Latex,
    Svg,
}

#[derive(clap::Args)]
pub struct Args {
    /// What to write
    #[arg(ignore_case = true)]
    what: What,
    /// The results directory
    #[arg(long)]
    dir: PathBuf,
    /// Columns by length of the start, or by its sum
    #[arg(long, default_value = "length")]
    by: By,
    /// The form of the output. `text` is another name for `triangle`
    #[arg(long, default_value = "triangle")]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let ledger = session::load(&self.dir)?;
        if ledger.last_row().is_none() {
            refuse!("{} holds no results yet", self.dir.display());
        } else if self.by == By::Sum && !matches!(self.what, What::C | What::M | What::Cells) {
            refuse!("only C, M and cells exist by sum");
        }
        match self.what {
            What::C | What::M | What::L | What::LAny => {
                self.table(Table::ALL[self.what as usize], &ledger)
            }
            What::A => self.row_maxima(&ledger),
            What::Cells => self.cells(&ledger),
            What::Witnesses => self.witnesses(&ledger),
        }?;
        Ok(Status::Done)
    }

    fn data_style(&self) -> Option<Style> {
        [(Format::Csv, Style::Csv), (Format::Json, Style::JsonArray)]
            .into_iter()
            .find_map(|(format, style)| (format == self.format).then_some(style))
    }

    /// The cells with a proved value.
    fn proved(&self, ledger: &Ledger) -> Vec<Cell> {
        let cells = ledger.proved_cells();
        if self.by == By::Length {
            return cells;
        }
        let rows: BTreeSet<u32> = cells.iter().map(|cell| cell.n).collect();
        rows.into_iter()
            .flat_map(Class::of_row)
            .map(|class| ledger.cell_by_sum(class))
            .filter(|cell| cell.c != Value::Unknown)
            .collect()
    }

    fn table(&self, table: Table, ledger: &Ledger) -> Result<()> {
        let by_sum = self.by == By::Sum;
        let mut cells = self.proved(ledger);
        cells.retain(|cell| table.of(cell) != Value::Unknown);
        if let Some(style) = self.data_style() {
            return console::print(|out| {
                sheet::write_cells(out, style, &cells, &[table].into(), by_sum)
            });
        } else if by_sum && matches!(self.format, Format::Bfile | Format::Oeis | Format::Svg) {
            refuse!("a table by sum can be written as triangle, csv, json, markdown or latex");
        } else if matches!(self.format, Format::Bfile | Format::Oeis) {
            let terms = oeis::terms(
                oeis::by_rows()
                    .take_while(|&(n, _)| n <= MAX_N)
                    .map(|(n, k)| table.of(&ledger.cell(n, k))),
            );
            let (n, k) = oeis::by_rows().nth(terms.len()).expect("the rows never end");
            return self.sequence(&terms, &format!("{table}({n},{k})"));
        }
        // The grid spans what was searched. Beyond that, only the trivial values are known.
        let searched =
            || cells.iter().filter(|cell| table.of(cell).exact().is_some_and(|value| value > 1));
        let (last_row, widest) =
            searched().fold((1, 1), |(n, column), cell| (cell.n.max(n), cell.column.max(column)));
        let rows: BTreeSet<u32> = cells
            .iter()
            .map(|cell| cell.n)
            .filter(|&n| n <= last_row || searched().next().is_none())
            .collect();
        let row = |n: u32| -> Vec<Cell> {
            if by_sum {
                Class::of_row(n)
                    .filter(|class| class.sum <= widest)
                    .map(|class| ledger.cell_by_sum(class))
                    .collect()
            } else {
                (1..=n.min(widest.max(4) + 2)).map(|k| ledger.cell(n, k)).collect()
            }
        };
        let cells: Vec<Cell> = rows.into_iter().flat_map(row).collect();
        console::print_text(&if self.format == Format::Svg {
            svg::heat_map(&cells, table)
        } else {
            self.laid_out(&Grid::new(&cells, table, by_sum))
        })
    }

    fn laid_out(&self, grid: &Grid) -> String {
        match self.format {
            Format::Markdown => grid.markdown(),
            Format::Latex => grid.latex(),
            _ => grid.triangle(),
        }
    }

    fn sequence(&self, terms: &[i64], first_unknown: &str) -> Result<()> {
        console::warn(&format!(
            "note: stopped after {} terms, at the first unknown one, {first_unknown}",
            terms.len()
        ));
        console::print_text(&if self.format == Format::Bfile {
            oeis::b_file(terms)
        } else {
            oeis::data_line(terms)
        })
    }

    fn row_maxima(&self, ledger: &Ledger) -> Result<()> {
        let rows: BTreeSet<u32> = ledger.proved_cells().iter().map(|cell| cell.n).collect();
        let terms: Vec<(u32, u64)> =
            rows.into_iter().filter_map(|n| Some((n, ledger.row_maximum(n).exact()?))).collect();
        match (self.format, self.data_style()) {
            _ if terms.is_empty() => refuse!("{} holds no complete row of M", self.dir.display()),
            (_, Some(style)) => console::print(|out| {
                sheet::write(out, style, &["n", "a"], terms.iter().map(|&(n, term)| row![n, term]))
            }),
            (Format::Bfile | Format::Oeis, _) => {
                let terms = oeis::terms((1..=MAX_N).map(|n| ledger.row_maximum(n)));
                self.sequence(&terms, &format!("a({})", terms.len() + 1))
            }
            (Format::Svg, _) => console::print_text(&svg::sequence_chart(&terms)),
            _ => console::print_text(&self.laid_out(&Grid::sequence(&terms))),
        }
    }

    /// The style of an export that is a list of rows and no table.
    fn listing_style(&self) -> Result<Style> {
        let style = self.data_style().or((self.format == Format::Triangle).then_some(Style::Text));
        style.map_or_else(|| refuse!("cells and witnesses can be written as text, csv or json"), Ok)
    }

    fn cells(&self, ledger: &Ledger) -> Result<()> {
        let (style, cells, by_sum) =
            (self.listing_style()?, self.proved(ledger), self.by == By::Sum);
        let has_any_cap = ledger
            .records()
            .any(|(_, record)| record.claims.iter().any(|claim| claim.measure == Measure::Cap));
        let tables = Table::ALL[..if by_sum { 2 } else { 3 + usize::from(has_any_cap) }]
            .iter()
            .copied()
            .collect();
        console::print(|out| sheet::write_cells(out, style, &cells, &tables, by_sum))
    }

    fn witnesses(&self, ledger: &Ledger) -> Result<()> {
        let (style, mut rows, mut text) = (self.listing_style()?, Vec::new(), String::new());
        for cell in ledger.proved_cells() {
            let (n, k, Some(hardest)) = (cell.n, cell.column, &cell.hardest) else { continue };
            let toggles =
                ledger.witness(n, k, Measure::Moves).map_or(&[][..], |witness| &witness.toggles);
            let solution = Solution::from_toggles(hardest, toggles).map_err(|flaw| {
                Error::Contradiction(format!("the stored path of {hardest} is illegal: {flaw}"))
            })?;
            // Where L is k itself, any start forces it.
            let forcing = cell.l.exact().map(|_| ledger.forcing(n, k).unwrap_or(hardest));
            let cap = cell.l.exact().zip(forcing).map_or(String::new(), |(cap, list)| {
                format!("; L({n},{k}) = {cap}, forced by {list}")
            });
            text += &format!(
                "# M({n},{k}) = {}{cap}\n{}\n",
                solution.moves().len(),
                solution_text(&solution)
            );
            rows.push(row![
                n,
                k,
                cell.m,
                cell.l,
                hardest,
                Field::if_known(forcing),
                Field::Path(solution.lists().to_vec())
            ]);
        }
        if style == Style::Text {
            return console::print_text(&text);
        }
        console::print(|out| {
            sheet::write(out, style, &["n", "k", "M", "L", "hardest", "forces_L", "path"], rows)
        })
    }
}
