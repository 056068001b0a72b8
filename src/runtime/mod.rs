//! What every search needs from the machine: limits, a way to share out work, and a way to report.

mod control;
pub mod machine;
mod meter;
mod progress;
mod sharing;

pub use control::{Control, Lease, Reserve};
pub use meter::{Meter, Outlook};
pub use progress::{Progress, Silent, Stopwatch};
pub use sharing::{Need, Room, alone, share_out, side_by_side};

/// The version, the commit and a digest of the sources of this program.
pub const BUILD: &str = env!("REVLIST_BUILD");
