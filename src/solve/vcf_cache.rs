//! The hash table of the VCF search.

/// The keys of VCF searches that found no win. They stay true, so this is never cleared.
pub(super) struct VcfFailureCache(Box<[u64]>);

impl VcfFailureCache {
    const MAX_SLOTS: usize = 1 << 19;

    /// A cache of about `bytes`, up to 4 MiB. Zeroing that much takes longer than a small search.
    pub fn new(bytes: usize) -> Self {
        let slots = (bytes / size_of::<u64>()).next_power_of_two().min(Self::MAX_SLOTS);
        Self(bytemuck::zeroed_slice_box(slots))
    }

    fn slot(&self, key: u64) -> usize {
        (key >> 32) as usize & (self.0.len() - 1)
    }

    pub fn contains(&self, key: u64) -> bool {
        self.0[self.slot(key)] == key
    }

    pub fn insert(&mut self, key: u64) {
        self.0[self.slot(key)] = key;
    }
}
