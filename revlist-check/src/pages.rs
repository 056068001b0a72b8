//! Memory for large tables of bits.

use memmap2::MmapMut;
use std::alloc::{Layout, handle_alloc_error};

/// They lie on huge pages where the system has those, since a sweep reads all over them.
pub fn zeros(bytes: usize) -> MmapMut {
    let layout = Layout::array::<u8>(bytes).expect("the size fits an address");
    let map = MmapMut::map_anon(bytes).unwrap_or_else(|_| handle_alloc_error(layout));
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    map
}
