//! The outcome of a soak.

/// What a soak did, and what went wrong in it.
#[derive(Debug, Default)]
pub struct Report {
    /// Spots that clients got.
    pub spots: usize,
    /// Those of them whose chunk had come before.
    pub repeated: Vec<[i32; 3]>,
    /// Those of them that were unsafe.
    pub not_safe: Vec<[i32; 3]>,
    /// Answers that the request should not get, teleports that were said to have failed, and exit codes but 0.
    pub surprises: Vec<String>,
    /// Answers of 503.
    pub refusals: usize,
    /// Chunks that were flooded before anybody got them.
    pub floods: usize,
    /// Times that a service was ended.
    pub service_kills: usize,
    /// Times that Redis was killed.
    pub redis_kills: usize,
    /// Times that the game crashed.
    pub game_kills: usize,
    /// The spots that were in land which the game has generated.
    pub generated: usize,
    /// The spots that the game has teleported a player to.
    pub teleports: usize,
    /// Times that a chunk was forced.
    pub forced: usize,
    /// The chunks that were still forced at the end, and the admin's if that was not.
    pub left_forced: Vec<[i32; 2]>,
}

impl Report {
    /// Whether nothing went wrong, and there was something that could have.
    pub fn is_clean(&self) -> bool {
        let happened = [
            self.spots,
            self.floods,
            self.service_kills,
            self.redis_kills,
            self.game_kills,
            self.generated,
            self.teleports,
        ];
        self.repeated.is_empty()
            && self.not_safe.is_empty()
            && self.left_forced.is_empty()
            && self.surprises.is_empty()
            && !happened.contains(&0)
    }
}
