//! The seeds and the checks of the two targets for Linear files.
//!
//! Checksums stop nearly every change to a file before it reaches the records. So an input that
//! opens with `F` is an inflated frame, which is wrapped in a sound file of each version.

use rtp_anvil::{ChunkReader, RegionFile, RegionPos, World};

use crate::write::{Format, Linear, Sample};
use crate::{digest, with_file, with_reader};

const REGION: RegionPos = RegionPos::new(0, 0);

fn versions(extension: &str) -> impl Iterator<Item = Linear> {
    Linear::ALL.into_iter().filter(move |version| version.extension() == extension)
}

/// Files of each version with this extension, and their first frames.
pub fn seeds(extension: &str) -> Vec<Vec<u8>> {
    let nbt = |slot| Sample { pos: REGION.chunk(slot), format: Format::V1_21, states: 1 }.nbt();
    let chunks = [0, 1, 700].map(|slot| (slot, nbt(slot).to_bytes()));
    let frame =
        |version: Linear| [b"F".to_vec(), version.frames(&chunks).remove(0).unwrap()].concat();
    versions(extension).flat_map(|version| [version.file(&chunks), frame(version)]).collect()
}

/// Reads an input in every way.
pub fn check(extension: &str, bytes: &[u8]) {
    let Some(frame) = bytes.strip_prefix(b"F") else { return check_file(extension, bytes) };
    for version in versions(extension) {
        let mut frames = version.frames(&[]);
        frames[0] = Some(frame.to_vec());
        check_file(extension, &version.wrap(&frames, [0; 128]));
    }
}

fn check_file(extension: &str, bytes: &[u8]) {
    with_file(&format!("region/r.0.0.{extension}"), bytes, |world| {
        let dimension = World::open(world).unwrap().dimension(None).unwrap();
        let Ok(file) = RegionFile::open(&dimension, REGION) else { return };
        let file = file.unwrap();
        let wanted: Vec<_> = file.entries().map(|(pos, _)| pos).take(4).collect();
        let read_all = |reader: &mut ChunkReader| -> Vec<_> {
            wanted.iter().map(|&pos| reader.read(&file, pos).map(|it| it.map(digest))).collect()
        };
        let streamed = with_reader(|reader| {
            let read = reader.begin_pass(&file, 1).then(|| read_all(reader));
            read.filter(|_| reader.end_pass(&file))
        });
        // Each new reader inflates again, until the file keeps the chunks itself.
        let first = read_all(&mut ChunkReader::new());
        assert!(streamed.is_none_or(|streamed| streamed == first));
        for _ in 0..2 {
            assert_eq!(read_all(&mut ChunkReader::new()), first);
        }
        assert_eq!(with_reader(read_all), first);
    });
}
