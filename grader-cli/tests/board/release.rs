//! How the Action gets a released program. A folder stands for the server.

use std::process::Command;

use crate::{Bench, in_repository};

const RELEASE: &str = "server/owner/plumbline/releases/download/v1.2.3";
const ARCHIVE: &str = "plumbline-1.2.3-aarch64-macos.tar.gz";

#[test]
fn the_action_takes_only_its_own_release_and_only_if_it_is_whole() {
    let bench = Bench::new();
    bench.write("packed/plumbline", "#!/bin/sh\n");
    let pack = format!("mkdir -p {RELEASE} && chmod +x packed/plumbline && tar -czf {RELEASE}/{ARCHIVE} packed");
    assert!(Command::new("sh").args(["-c", &pack]).current_dir(bench.path("")).status().unwrap().success());
    let hash = plumbline_core::sha256(&std::fs::read(bench.path(&format!("{RELEASE}/{ARCHIVE}"))).unwrap());
    let download = |reference: &str, arch: &str, hash: &str| {
        bench.write(&format!("{RELEASE}/SHA256SUMS"), format!("{hash}  {ARCHIVE}\n"));
        let mut bash = Command::new("bash");
        bash.arg(in_repository("action/download.sh")).env("RUNNER_TEMP", bench.path("temp"));
        bash.env("GITHUB_SERVER_URL", format!("file://{}", bench.path("server").display()));
        bash.envs([("ACTION_REPOSITORY", "owner/plumbline"), ("ACTION_REF", reference)]);
        let output = bash.envs([("RUNNER_OS", "macOS"), ("RUNNER_ARCH", arch)]).output().unwrap();
        let is_unpacked = bench.path("temp/plumbline/bin/plumbline").exists();
        (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap(), is_unpacked)
    };

    for (reference, arch) in [("main", "ARM64"), ("", "ARM64"), ("v1.2.4", "ARM64"), ("v1.2.3", "X64")] {
        assert_eq!(download(reference, arch, &hash), (0, "found=false\n".into(), false), "{reference} {arch}");
    }
    assert_eq!(download("v1.2.3", "ARM64", &plumbline_core::sha256(b"another")), (2, String::new(), false));
    assert_eq!(download("v1.2.3", "ARM64", &hash), (0, "found=true\n".into(), true));
}
