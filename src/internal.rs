//! What this crate's own binary, tests and benchmarks use. It is not API, and changes without notice.
//!
//! Items are named one by one, so that the compiler still reports those that nothing uses.

pub mod audit {
    pub use crate::audit::Finding;
    pub use crate::audit::conjectures::{Basis, Evidence, test_all};
    pub use crate::audit::games::{SUBSTRING_RANGE, check_games, check_substring};
    pub use crate::audit::recompute::requests;
    pub use crate::audit::samples::{Audit, audit};
    pub use crate::audit::second_run::{agreement, confirmations, shared_classes};
    pub use crate::audit::stored::check;
}

pub mod exploring {
    pub use crate::exploring::{
        Bar, Components, Cost, Distribution, Listing, Neighbourhood, Reach, Samples, Start, Wanted,
        all_hardest, components, components_cost,
    };
}

pub mod games {
    pub use crate::games::marking::Answer;
    pub use crate::games::substring_check::inconsistent;
}

pub mod hunting {
    pub use crate::hunting::Hunt;
}

pub mod kernel {
    pub use crate::kernel::Isa;
    pub use crate::kernel::signals::is_ignored;
}

pub mod model {
    pub use crate::model::{
        Claim, Find, Finds, Ledger, Measure, Method, Part, Record, Refusal, Request, Selection,
        Table, live_classes,
    };
}

pub mod puzzle {
    pub use crate::puzzle::notation::{VERDICTS, read_list, read_lists, read_solutions};
    pub use crate::puzzle::{Class, Cuts, Graph, Length, Level, Limits, MAX_N, Narrow, triangular};

    pub mod reference {
        pub use crate::puzzle::reference::{Cell, cell, distance, neighbours, starts};
    }
}

pub mod report {
    pub use crate::report::checks::{Checked, Checks};
    pub use crate::report::read::answers::{read_answers, read_positions};
    pub use crate::report::read::{Subject, UNNAMED_TABLE, read_table};
    pub use crate::report::svg::{Panel, bar_chart, rods};
    pub use crate::report::{listed, solution_text, symbol};

    pub mod compare {
        pub use crate::report::compare::{
            Comparison, Entry, Position, Verdict, add_omitted, all_agree, compare,
        };
    }

    pub mod export {
        pub use crate::report::export::{
            BFile, Data, DataLine, Excerpt, Exporter, Figure, Latex, Markdown, Picture, Scope,
            Submission, Triangle, triangle,
        };
    }

    pub mod published {
        pub use crate::report::published::{errata, tables};
    }

    pub mod sheet {
        pub use crate::report::sheet::{
            Column, Field, Stream, Style, cell_columns, find_columns, write,
        };
    }
}

pub mod running {
    pub use crate::running::{
        Opened, Run, Standing, Work, certifiable, certify, merge, open_for, slowness, standings,
        wall_seconds,
    };
}

pub mod runtime {
    pub use crate::runtime::machine::{
        cpu_name, default_memory, enforced_limit, fit_allocator, format_size,
    };
    pub use crate::runtime::{Meter, Outlook, Progress, Silent, Stopwatch};
}

pub mod solve {
    pub use crate::solve::{count_shortest, solve_reporting};
}

pub mod store {
    pub use crate::store::format::{decode, encode};
    pub use crate::store::{Beat, Log, Pulse, Store};
}

pub mod sweep {
    pub use crate::sweep::{
        Blind, Flood, Gain, Matrix, Pace, Plan, Reached, Scalar, Sources, Storage, Sweep, Tuning,
        Watcher,
    };
}

pub mod theorems {
    pub use crate::theorems::{Proving, Rows, Statement, prove, scaffold, strategy, threshold};
}

pub mod text {
    pub use crate::text::{
        Reading, bounded_number, decode, normalise, quoted, ranges, read_file, read_from,
    };
}
