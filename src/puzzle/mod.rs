mod class; mod list; pub mod reference;
pub use class::*; pub use list::List;
