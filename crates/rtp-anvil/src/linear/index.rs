//! An open Linear file: which chunks it holds, and the cheapest way to each.
//!
//! A reader keeps the frame that it inflated last, so chunks read in their stored order cost one
//! inflation a frame, and other readers of the file share it for that long. A reader that jumps
//! about, as to a chunk's neighbours, would pay for a whole frame with each chunk. So a frame that
//! keeps being inflated is packed again chunk by chunk.

use std::fs::File;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use rtp_curve::RegionPos;

use super::frame::{Frame, FrameBuffer, Inflated};
use super::header::Header;
use super::records::Layout;
use crate::Damage;

/// Packing a frame's chunks again costs about two inflations, so it waits until two are wasted.
const REPACK_AT: u32 = 3;

/// A larger frame would take more memory than it is worth.
const REPACK_UP_TO: usize = 256 << 20;

pub(crate) struct Index {
    layout: Layout,
    time: u32,
    /// By ordinal.
    listed: Box<[bool; RegionPos::CHUNKS]>,
    buckets: Vec<Option<Bucket>>,
    repacked_bytes: AtomicUsize,
}

struct Bucket {
    frame: Result<Frame, Damage>,
    /// Set once the frame is known to be unreadable, so that its other chunks fail at once.
    damage: OnceLock<Damage>,
    /// Whether the damage hides which chunks it held.
    lost: bool,
    /// The frame, while any reader holds it. Whoever inflates it keeps the others waiting.
    inflated: Mutex<Weak<Inflated>>,
    inflations: AtomicU32,
    /// Each record as an LZ4 block, with its length.
    repacked: OnceLock<Vec<(usize, Box<[u8]>)>>,
}

impl Index {
    pub(crate) fn read(file: &File) -> Result<Self, Damage> {
        let mut buffer = FrameBuffer::default();
        let Header { layout, time, frames, mut listed } = Header::read(file, &mut buffer)?;
        let mut buckets = Vec::with_capacity(frames.len());
        for (frame, listed) in frames.into_iter().zip(listed.chunks_mut(layout.chunks_per_bucket()))
        {
            let Some(frame) = frame.transpose() else {
                listed.fill(false);
                buckets.push(None);
                continue;
            };
            let mut bucket = Bucket {
                frame,
                damage: OnceLock::new(),
                lost: false,
                inflated: Mutex::default(),
                inflations: AtomicU32::new(0),
                repacked: OnceLock::new(),
            };
            // `.b_linear` lists no chunks, and servers leave those of a bucket out of the bitmap of
            // `.linear` 2 unless they have loaded it.
            if !listed.contains(&true) {
                match frame.and_then(|frame| buffer.load(file, layout, frame)) {
                    Ok(inflated) => {
                        let present = inflated.records().map(|record| !record.is_empty());
                        listed.iter_mut().zip(present).for_each(|(listed, is)| *listed = is);
                    }
                    Err(cause @ Damage::Io { .. }) => return Err(cause),
                    Err(cause) => (bucket.damage, bucket.lost) = (cause.into(), true),
                }
            }
            buckets.push(Some(bucket));
        }
        let first_damage = buckets.iter().flatten().find_map(|bucket| bucket.damage.get());
        if let Some(&cause) = first_damage.filter(|_| !listed.contains(&true)) {
            return Err(cause);
        }
        Ok(Self { layout, time, listed, buckets, repacked_bytes: AtomicUsize::new(0) })
    }

    /// When the file was last saved, in seconds since 1970, or zero.
    pub(crate) fn time(&self) -> u32 {
        self.time
    }

    pub(crate) fn repacked_bytes(&self) -> usize {
        self.repacked_bytes.load(Relaxed)
    }

    /// The place of a slot's chunk in the stored order, if the file holds it.
    pub(crate) fn ordinal(&self, slot: usize) -> Option<usize> {
        Some(self.layout.ordinal(slot)).filter(|&ordinal| self.listed[ordinal])
    }

    /// The damage that hides whether a slot has a chunk.
    pub(crate) fn lost(&self, slot: usize) -> Option<Damage> {
        self.bucket(slot).0.filter(|bucket| bucket.lost)?.damage.get().copied()
    }

    /// The hash of the frame that holds a slot.
    pub(crate) fn hash(&self, slot: usize) -> Option<u64> {
        Some(self.bucket(slot).0?.frame.ok()?.hash)
    }

    /// Whether one frame holds all the chunks.
    pub(crate) fn has_one_frame(&self) -> bool {
        self.buckets.len() == 1
    }

    /// The frame of version 1, unless it keeps being asked for and so is worth keeping. This counts
    /// as an inflation.
    pub(crate) fn frame_to_stream(&self) -> Option<Frame> {
        let bucket = self.buckets[0].as_ref().filter(|_| self.layout == Layout::Table)?;
        let count = |so_far| (so_far < REPACK_AT).then_some(so_far + 1);
        bucket.inflations.fetch_update(Relaxed, Relaxed, count).ok().and(bucket.frame.ok())
    }

    /// The NBT of a slot's chunk.
    pub(crate) fn nbt<'a>(
        &self,
        file: &File,
        slot: usize,
        buffer: &'a mut FrameBuffer,
    ) -> Result<Option<&'a [u8]>, Damage> {
        let (Some(bucket), nth) = self.bucket(slot) else { return Ok(None) };
        match bucket.repacked.get() {
            Some(records) => buffer.unpack(&records[nth].1, records[nth].0)?,
            None => self.inflate(file, bucket, buffer).map(|frame| buffer.choose(frame, nth))?,
        }
        buffer.check(self.layout)
    }

    fn inflate(
        &self,
        file: &File,
        bucket: &Bucket,
        buffer: &mut FrameBuffer,
    ) -> Result<Arc<Inflated>, Damage> {
        let mut shared = bucket.inflated.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(inflated) = shared.upgrade() {
            return Ok(inflated);
        }
        let frame = bucket.damage.get().map_or(bucket.frame, |&cause| Err(cause))?;
        let inflated = buffer.load(file, self.layout, frame).map_err(|cause| match cause {
            Damage::Io { .. } => cause,
            _ => *bucket.damage.get_or_init(|| cause),
        })?;
        *shared = Arc::downgrade(&inflated);
        if bucket.inflations.fetch_add(1, Relaxed) + 1 >= REPACK_AT
            && inflated.len() <= REPACK_UP_TO
            && bucket.repacked.get().is_none()
        {
            let repack = |record: &[u8]| (record.len(), lz4_flex::block::compress(record).into());
            let records = bucket.repacked.get_or_init(|| inflated.records().map(repack).collect());
            self.repacked_bytes.fetch_add(records.iter().map(|it| it.1.len()).sum(), Relaxed);
        }
        Ok(inflated)
    }

    /// The bucket of a slot, unless it is empty, and the slot's place in it.
    fn bucket(&self, slot: usize) -> (Option<&Bucket>, usize) {
        let (ordinal, chunks) = (self.layout.ordinal(slot), self.layout.chunks_per_bucket());
        (self.buckets[ordinal >> chunks.ilog2()].as_ref(), ordinal & (chunks - 1))
    }
}
