//! Sorting a few items with little code.

use std::cmp::Ordering;

/// Sorts up to a few hundred items by `key`, and keeps equal ones in their order.
///
/// Each use of the standard sorts is compiled anew, and adds about 2 KB to a game's download.
pub fn sort_short<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_short_by(items, |a, b| key(a).cmp(&key(b)));
}

/// As [`sort_short`], by a comparison.
pub fn sort_short_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    for next in 1..items.len() {
        let mut at = next;
        while at > 0 && compare(&items[at - 1], &items[at]).is_gt() {
            items.swap(at - 1, at);
            at -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn it_sorts_as_the_standard_stable_sort_does() {
        let mut rng = Rng::new(1);
        for len in 0..40 {
            let mut items: Vec<_> = (0..len).map(|index| (rng.below(8), index)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            sort_short(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
