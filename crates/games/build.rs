//! Tells the engines what the build is for, so that only a build for speed pays for speed.
//!
//! | cfg | When | What it does |
//! |---|---|---|
//! | `inline_hot` | `opt-level` 2 or 3 | Forces the phases of a move into each copy of the hot code, and compiles Puyo's searches for each CPU path |
//! | `for_size` | `opt-level` "s" or "z" | Leaves one copy of match-3, for every board and level |
//! | `has_vectors` | The target promises SSE2, NEON or WebAssembly's SIMD | Puts Puyo's portable path in vector registers |

use std::env;

fn main() {
    let opt_level = env::var("OPT_LEVEL").unwrap_or_default();
    println!("cargo::rerun-if-changed=build.rs");
    declare("inline_hot", matches!(opt_level.as_str(), "2" | "3"));
    declare("for_size", matches!(opt_level.as_str(), "s" | "z"));
    declare("has_vectors", has_vectors());
}

fn has_vectors() -> bool {
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let needed = match target("ARCH").as_str() {
        "x86_64" => "sse2",
        "aarch64" => "neon",
        "wasm32" => "simd128",
        _ => return false,
    };
    target("ENDIAN") == "little" && target("FEATURE").split(',').any(|feature| feature == needed)
}

fn declare(cfg: &str, is_set: bool) {
    println!("cargo::rustc-check-cfg=cfg({cfg})");
    if is_set {
        println!("cargo::rustc-cfg={cfg}");
    }
}
