//! Slows keys down, so that a program which scans a matrix misses none.

use hardware::Key;

/// The frames for which a key stays down at least, and then up.
const SHORTEST_STATE: u64 = 4;

#[derive(Clone, Default)]
pub struct Pacer {
    frame: u64,
    /// The keys that have just changed, each with the first frame in which it may again.
    unsettled: Vec<(Key, u64)>,
}

impl Pacer {
    pub fn next_frame(&mut self) {
        self.frame += 1;
        self.unsettled.retain(|&(_, settles)| settles > self.frame);
    }

    /// Whether `key` may go down or up in this frame. If so, it is taken to have done that.
    pub fn admit(&mut self, key: Key) -> bool {
        let is_settled = self.unsettled.iter().all(|&(other, _)| other != key);
        if is_settled {
            self.unsettled.push((key, self.frame + SHORTEST_STATE));
        }
        is_settled
    }
}
