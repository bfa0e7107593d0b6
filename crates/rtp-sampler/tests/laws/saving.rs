use rtp_sampler::{
    ChunkPos, Cursor, Curve, Key, Order, ResumeError, RunTable, Sampler, Shape, Stride, TileEdge,
    config_hash,
};

use crate::{over_table, rng};

fn small(order: Order) -> Sampler {
    let curve = Curve::new(ChunkPos::new(-3, 2), TileEdge::P8).unwrap();
    let shape = Shape::square((-1, 4), 4).unwrap().with_hole(2).unwrap();
    Sampler::shape_builder(curve, shape)
        .order(order)
        .stride(Stride::UniqueRadius(2))
        .build(&mut rng(11))
        .unwrap()
}

#[test]
fn a_resumed_sampler_goes_on_as_the_saved_one_from_every_step() {
    for &order in Order::ALL {
        for cursor in [Cursor::Direct, Cursor::Backlog] {
            let mut sampler = small(order);
            sampler.next_epoch();
            sampler.mark(Key::new(40));
            let mut resumed = sampler.clone();
            for step in 0..=sampler.steps_left() {
                resumed = Sampler::from_bytes(&resumed.to_bytes()).unwrap();
                assert_eq!(
                    resumed.try_draw(cursor, 1),
                    sampler.try_draw(cursor, 1),
                    "{order}, step {step}"
                );
            }
            resumed.next_epoch();
            sampler.next_epoch();
            assert!(resumed.draws().eq(sampler.draws()));
        }
    }
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    let bytes = small(Order::Lattice).to_bytes();
    for at in 0..bytes.len() {
        assert!(Sampler::from_bytes(&bytes[..at]).is_err(), "cut at {at}");
        let mut changed = bytes.clone();
        changed[at] ^= 0x10;
        assert!(Sampler::from_bytes(&changed).is_err(), "changed at {at}");
    }
    assert!(Sampler::from_bytes(&[&bytes[..], &[0]].concat()).is_err());
}

#[test]
fn each_fault_has_its_own_error() {
    let bytes = small(Order::Reject).to_bytes();
    let error = |at: usize, byte, rehash| {
        let mut bytes = bytes.clone();
        bytes[at] = byte;
        if rehash {
            let hash = config_hash(&bytes[..77]);
            bytes[77..85].copy_from_slice(&hash.to_be_bytes());
        }
        Sampler::from_bytes(&bytes).unwrap_err()
    };
    assert_eq!(error(0, b'X', false), ResumeError::Magic);
    assert_eq!(error(4, 3, false), ResumeError::Version { found: 3 });
    assert_eq!(error(50, 9, false), ResumeError::Checksum);
    assert_eq!(error(69, 0xff, true), ResumeError::Truncated);
    assert!(matches!(error(100, 9, false), ResumeError::Table(_)));
    for (at, byte, field) in [
        (5, 64, "tile edge"),
        (6, 3, "order"),
        (6, 0, "table length"),
        (7, 3, "stride"),
        (8, 3, "shape"),
        (9, 0x7f, "centre"),
        (29, 0xff, "shape"),
        (36, 4, "shape"),
        (53, 0xff, "cursor"),
        (61, 0xff, "cursor"),
    ] {
        assert_eq!(error(at, byte, true), ResumeError::Invalid { field });
    }
}

/// Later releases must still read what this one wrote.
#[test]
fn saved_bytes_are_pinned() {
    let mut sampler = over_table(RunTable::new(100), Order::Accumulate, 12);
    sampler.mark_range(10..20);
    sampler.draws().take(3).for_each(drop);
    let hex: String = sampler.to_bytes().iter().map(|byte| format!("{byte:02x}")).collect();
    let parts = [
        "52545053012000000000000000000000000000000000000000000000000000000000000000",
        "0a50fe0e47a81aad0000000000000000000000000000000400000000000000000000000000000028",
        "5488ec091cd6d63f",
        "5254504d0502200431328a4cf6398fb9000000000000006400000001b9ed7abb0000000a0000000a",
        "5254504d0502200431328a4cf6398fb900000000000000640000000009754c9d",
    ];
    assert_eq!(hex, parts.concat());
}
