use popcade_core::{Rng, SlotSet, Slots};

use super::*;

fn agrees_with_lists_of_slots<const N: usize>(size: Size) {
    let mut rng = Rng::new(1);
    let all =
        || (0..size.columns).flat_map(|lane| (0..size.rows).map(move |at| Slot::new(lane, at)));
    for _ in 0..50 {
        let cells: Vec<Slot> = all().filter(|_| rng.below(4) > 0).collect();
        let gaps: Vec<Slot> =
            all().filter(|slot| !cells.contains(slot) && rng.below(2) > 0).collect();
        let plane = Plane::<N>::of(cells.iter().copied());
        assert_eq!(plane.slots().collect::<Vec<_>>(), cells);
        assert_eq!(Plane::from_lanes(|lane| plane.lanes()[lane]), plane);
        assert_eq!((0..plane.count()).map(|rank| plane.nth(rank)).collect::<Vec<_>>(), cells);
        let set = SlotSet::of(size.rows, cells.iter().copied());
        assert_eq!(Slots::from_words(&plane.packed(size.rows), size.rows), set.as_slots());
        for (moved, lanes, rows) in [
            (plane.up(), 0, 1),
            (plane.down(), 0, -1),
            (plane.left(), -1, 0),
            (plane.right(), 1, 0),
        ] {
            let source = |s: &Slot| {
                Slot::new(s.lane.wrapping_add_signed(-lanes), s.position.wrapping_add_signed(-rows))
            };
            assert_eq!(
                moved & Plane::of(all()),
                Plane::of(all().filter(|slot| cells.contains(&source(slot))))
            );
        }
        let hangs = |slot: &Slot| {
            let mut below = (0..slot.position).rev().map(|at| Slot::new(slot.lane, at));
            below.find(|slot| !cells.contains(slot)).is_some_and(|slot| gaps.contains(&slot))
        };
        assert_eq!(
            plane.above(Plane::of(gaps.iter().copied())),
            Plane::of(cells.iter().copied().filter(hangs))
        );
    }
}

fn takes_codes_in_order<const N: usize>(rows: u16, columns: u16) {
    let mut rng = Rng::new(2);
    let mut sparse = 0;
    for _ in 0..200 {
        let cells = (0..columns).map(|lane| Slot::new(lane, rng.below(rows.into()) as u16));
        let plane = Plane::<N>::of(cells);
        let codes: Vec<u8> = (0..columns).map(|_| rng.below(8) as u8).collect();
        let with_bit = |bit: u8| {
            Plane::of(plane.slots().filter(|slot| codes[usize::from(slot.lane)] & bit != 0))
        };
        if plane.is_sparse() {
            let mut codes = codes.iter();
            assert_eq!(plane.coded(|| *codes.next().unwrap()), [1, 2, 4].map(with_bit));
            sparse += 1;
        }
    }
    assert!(sparse > 50);
    assert!(!Plane::<N>::of([Slot::new(0, 0), Slot::new(0, 1)]).is_sparse());
}

#[test]
fn sparse_planes_take_a_code_for_each_cell() {
    takes_codes_in_order::<NARROW>(12, 10);
    takes_codes_in_order::<WIDE>(16, 16);
}

#[test]
fn planes_agree_with_lists_of_slots() {
    agrees_with_lists_of_slots::<NARROW>(Size { rows: 12, columns: 10 });
    agrees_with_lists_of_slots::<NARROW>(Size { rows: 7, columns: 9 });
    agrees_with_lists_of_slots::<WIDE>(Size { rows: 16, columns: 16 });
    agrees_with_lists_of_slots::<WIDE>(Size { rows: 13, columns: 11 });
}
