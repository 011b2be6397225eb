//! The libraries for a target, and the packages that hold them.
//!
//! The C# and Swift packages gather every target that is laid out into the same folder.

mod js;
mod platform;
mod swift;
mod unity;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::wasm;
use crate::workspace::{cargo, root, run};
use platform::{Platform, System};

#[derive(Args)]
pub(crate) struct Dist {
    /// A Rust target, such as aarch64-apple-ios, or wasm32-unknown-unknown for npm [default: this machine's]
    #[arg(long)]
    target: Option<String>,
    /// The folder for the packages [default: target/dist]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Build nothing, and take the libraries from this folder
    #[arg(long, value_name = "DIR")]
    libraries: Option<PathBuf>,
    #[command(flatten)]
    small: wasm::Small,
}

impl Dist {
    pub(crate) fn run(self) -> Result<()> {
        let out = self.out.unwrap_or_else(|| root().join("target/dist"));
        let target = self.target.map_or_else(host, Ok)?;
        if target == wasm::TARGET {
            return js::lay_out(&out.join("js"), self.small.aim());
        }
        let platform = Platform::named(&target)?;
        let built = self.libraries.map_or_else(|| build(platform), Ok)?;
        lay_out_c(platform, &built, &out.join("c").join(&target))?;
        lay_out_dotnet(platform, &built, &out.join("dotnet"))?;
        unity::lay_out(platform, &built, &out.join("unity"))?;
        swift::lay_out(platform, &built, &out.join("swift"))?;
        println!("the packages for {target} are in {}", out.display());
        Ok(())
    }
}

fn host() -> Result<String> {
    let version = cargo().arg("-vV").output().context("cannot start cargo")?.stdout;
    let version = String::from_utf8(version)?;
    let host = version.lines().find_map(|line| line.strip_prefix("host: "));
    Ok(host.context("cargo does not name its host")?.into())
}

/// Builds the libraries, and gives their folder.
fn build(platform: &Platform) -> Result<PathBuf> {
    let Platform { target, system, .. } = platform;
    let folder = std::env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into());
    let folder = root().join(folder);
    let mut build = cargo();
    build.args(["rustc", "--release", "--package", "popcade-ffi", "--lib", "--target", target]);
    build.arg("--target-dir").arg(&folder);
    if system.shared_library().is_none() {
        build.args(["--crate-type", "staticlib"]);
    }
    build.arg("--").args(system.link_arguments().iter().map(|one| format!("-Clink-arg={one}")));
    run(&mut build).with_context(|| {
        format!("{target} needs `rustup target add {target}` and its linker: see docs/bindings.md")
    })?;
    Ok(folder.join(target).join("release"))
}

fn lay_out_c(platform: &Platform, built: &Path, out: &Path) -> Result<()> {
    start_package("c", &["README.md", "example.c"], out)?;
    copy(&root().join("bindings/c/popcade.h"), &out.join("include/popcade.h"))?;
    let system = platform.system;
    let import_library = (system == System::Windows).then_some("popcade.dll.lib");
    for name in [Some(system.static_library()), system.shared_library(), import_library] {
        name.map_or(Ok(()), |name| copy(&built.join(name), &out.join("lib").join(name)))?;
    }
    Ok(())
}

fn lay_out_dotnet(platform: &Platform, built: &Path, out: &Path) -> Result<()> {
    let (Some(runtime), Some(library)) = (platform.dotnet, platform.system.shared_library()) else {
        return Ok(());
    };
    start_package("csharp", &["README.md", "Popcade.csproj", "Runtime"], out)?;
    copy(&built.join(library), &out.join("runtimes").join(runtime).join("native").join(library))
}

/// Copies the licences, and some files and folders of a binding in place of their old copies.
fn start_package(binding: &str, names: &[&str], out: &Path) -> Result<()> {
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        copy(&root().join(licence), &out.join(licence))?;
    }
    for name in names {
        remove_folder(&out.join(name))?;
        copy(&root().join("bindings").join(binding).join(name), &out.join(name))?;
    }
    Ok(())
}

fn remove_folder(path: &Path) -> Result<()> {
    if path.is_dir() {
        fs::remove_dir_all(path).with_context(|| format!("cannot remove {}", path.display()))?;
    }
    Ok(())
}

/// Copies a file, or a folder with all that is in it.
fn copy(from: &Path, to: &Path) -> Result<()> {
    ensure!(from.exists(), "{} is missing", from.display());
    if from.is_dir() {
        return fs::read_dir(from)?.try_for_each(|entry| {
            let name = entry?.file_name();
            copy(&from.join(&name), &to.join(&name))
        });
    }
    let copied = to.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::copy(from, to));
    copied.map(drop).with_context(|| format!("cannot write {}", to.display()))
}
