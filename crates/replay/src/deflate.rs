//! Compressing a chunk's body, as one raw DEFLATE stream.

use zlib_rs::{Deflate, DeflateConfig, DeflateFlush, Inflate, InflateFlush, Status, Strategy};

use crate::error::{Flaw, require};

const WINDOW_BITS: u8 = 15;

/// What to expect of some bytes.
#[derive(Clone, Copy)]
pub(crate) enum Redundancy {
    /// Phrases come again and again.
    Repetitive,
    /// A search for repeats would cost time and find only chance ones.
    Noisy,
}

/// Each of `parts` starts afresh on a byte boundary, with codes of its own.
pub(crate) fn compress(parts: &[(&[u8], Redundancy)]) -> Vec<u8> {
    const EMPTY_LAST_BLOCK: [u8; 2] = [3, 0];
    let deflate = |strategy| {
        let window_bits = -i32::from(WINDOW_BITS);
        let config = DeflateConfig { level: 2, window_bits, strategy, ..DeflateConfig::default() };
        Deflate::new_with_config(config)
    };
    // With new compressors, the bytes cannot depend on what this thread has compressed before.
    let mut repetitive = deflate(Strategy::Default);
    let mut noisy = deflate(Strategy::HuffmanOnly);
    let mut out = Vec::new();
    for &(part, redundancy) in parts.iter().filter(|(part, _)| !part.is_empty()) {
        let deflate = match redundancy {
            Redundancy::Repetitive => {
                // Its matches must not reach back over the bytes of other parts.
                if repetitive.total_in() > 0 {
                    repetitive.reset();
                }
                &mut repetitive
            }
            Redundancy::Noisy => &mut noisy,
        };
        let read = deflate.total_in();
        let written = deflate.total_out();
        let start = out.len();
        out.resize(start + zlib_rs::compress_bound(part.len()) + 64, 0);
        let status = deflate.compress(part, &mut out[start..], DeflateFlush::SyncFlush);
        assert!(status.is_ok() && deflate.total_in() - read == part.len() as u64, "there is room");
        out.truncate(start + (deflate.total_out() - written) as usize);
    }
    out.extend(EMPTY_LAST_BLOCK);
    out
}

/// Fills `raw`, which must be exactly as long as what `stored` holds.
pub(crate) fn decompress(stored: &[u8], raw: &mut [u8]) -> Result<(), Flaw> {
    let mut inflate = Inflate::new(false, WINDOW_BITS);
    let ended = inflate.decompress(stored, raw, InflateFlush::Finish) == Ok(Status::StreamEnd);
    let used = (inflate.total_in(), inflate.total_out());
    require(ended && used == (stored.len() as u64, raw.len() as u64), "a chunk does not unpack")
}
