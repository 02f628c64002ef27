//! The scripts and the limits of the realm that a module runs in.

/// The version of Three.js that modules are written for.
pub const THREE_VERSION: &str = "0.184.0";

/// A file in the `build` folder of that version's npm package.
#[derive(Debug, Clone, Copy)]
pub struct ThreeFile {
    /// Its name.
    pub name: &'static str,
    /// Its hash.
    pub sha256: &'static str,
}

/// All of Three.js but its renderer.
pub const THREE_CORE: ThreeFile =
    ThreeFile { name: "three.core.min.js", sha256: "6486aa0d719cfa87ec88dc47223b59b1fb8417a1a407fc0e52467c943e2f8cc9" };
/// The renderer, which is loaded only for a module that [reads its shaders](crate::Prepared::reads_shaders).
pub const THREE_SHADERS: ThreeFile = ThreeFile {
    name: "three.module.min.js",
    sha256: "36a60b0120335f89a80a0dab70292292b0ec414b3d05e83cd09a3ea428c6712a",
};

/// The name of the asset in the realm, by which the capture script finds its frames in a call stack.
pub const MODULE_NAME: &str = "asset.js";
/// The name of [`shaders_module`] there.
pub const SHADERS_NAME: &str = "three.module.js";

/// How long a host waits. An endless loop has to fail within a minute, and stopping it takes a few seconds.
pub const TIME_LIMIT_SECONDS: u64 = 54;
/// QuickJS polls once in 10,000 calls or branches. Real work takes about a minute to make this many, so the limit only
/// ends a loop that does next to nothing, and does that in seconds.
pub const MAX_POLLS: u32 = 200_000;
/// How much memory a module may hold, where the host can tell.
pub const MEMORY_LIMIT_BYTES: usize = 512 << 20;

/// The module that an asset imports as `three`, given the text of [`THREE_CORE`]. It tells the capture script of each
/// node that is made or copied.
pub fn three_module(core: &str) -> String {
    let core = core.replacen("this.isObject3D=!0,", "this.isObject3D=!0,__plumbline.made(this),", 1);
    let core =
        core.replacen("{if(this.name=t.name,this.up", "{if(__plumbline.copied(this,t),this.name=t.name,this.up", 1);
    format!("{}{core}", include_str!("../js/renderer.js"))
}

/// The module that has Three.js's shaders, given the text of [`THREE_SHADERS`]. An empty text will do for an asset that
/// reads none.
pub fn shaders_module(renderer: &str) -> String {
    renderer.replace(&format!("./{}", THREE_CORE.name), "three")
}

/// The capture script, as one ES module.
pub fn capture_module() -> String {
    let files = [
        include_str!("../js/builtins.js"),
        include_str!("../js/geometry.js"),
        include_str!("../js/path.js"),
        include_str!("../js/canvas.js"),
        include_str!("../js/web.js"),
        include_str!("../js/spread.js"),
        include_str!("../js/disguise.js"),
        include_str!("../js/audit.js"),
        include_str!("../js/snapshot.js"),
        include_str!("../js/realm.js"),
        include_str!("../js/capture.js"),
    ];
    let lines = files.iter().flat_map(|file| file.split_inclusive('\n')).filter(|line| !line.starts_with("import "));
    format!(
        "import * as three from 'three'; import * as shaders from '{SHADERS_NAME}';\n{}\n\
         export const start = (send) => capture(three, shaders, () => import('{MODULE_NAME}'), send);",
        lines.collect::<String>()
    )
}
