//! match3

use super::Check;

pub(super) const CHECKS: &[Check] = &[];
