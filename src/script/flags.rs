//! Luau's switches, which hold for the whole process.

use mlua::Lua;
use std::sync::Once;

/// mlua turns these on for Luau's runtime inliner. That gains ordinary programs nothing, and would make functions of
/// its own, which no reload could follow.
const OFF: [&str; 2] = ["LuauEmitCallFeedback", "LuauPromoteProto"];

const ON: &[&str] = &[
    // Corrections to the compiler, to machine code and to the VM.
    "LuauCompileLoopUnrollNegativeZero",
    "LuauCompileMoveElisionFix",
    "LuauCompileTableFoldFix",
    "LuauCodegenA64BitlrotateSelf",
    "LuauCodegenA64ReloadLargeConstOffset",
    "LuauCodegenCmpAnySideEffecting",
    "LuauCodegenDseTrackTagInvalidation",
    "LuauCodegenExitSyncExpectedTag",
    "LuauCodegenFastcallAnalysisLimit",
    "LuauCodegenImprovedExitSync",
    "LuauCodegenMarkUsed",
    "LuauCodegenUpdateSafeEnvList",
    "LuauCodegenX64ConflictCheck",
    "LuauPcallErrorContinuationReentry",
    // Speed.
    "LuauCodeGenFastpcall",
    "LuauCodegenA64ForgLoopArray",
    "LuauCodegenForwardSplitStore",
    "LuauCodegenMetatableCache",
    "LuauCompileTableBuiltinsCreateClear",
    "LuauOptimizeStringGsub",
    "LuauOptimizeStringSplit",
    "LuauTableFindImprovement",
];

/// Call before the first use of a compiler or a VM.
pub fn set() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // mlua sets its own on its first use.
        mlua::chunk::Compiler::new().compile("").ok();
        let all = OFF.iter().map(|name| (name, false)).chain(ON.iter().map(|name| (name, true)));
        for (name, is_on) in all {
            // Those for another kind of processor are not linked in.
            Lua::set_fflag(name, is_on).ok();
        }
    });
}
