//! Two small games, each solved by a win/lose table filled in from the end.

mod advice;
pub mod marking;
pub mod pebbles;
pub mod period;
pub mod substring;
pub mod substring_check;
