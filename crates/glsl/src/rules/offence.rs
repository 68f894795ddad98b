//! The faults on which glslang and the browsers disagree.

use crate::config::{Config, Dialect, Switches};
use crate::diagnostic::Severity;

const ERROR: Option<Severity> = Some(Severity::Error);
const WARNING: Option<Severity> = Some(Severity::Warning);
const ALLOWED: Option<Severity> = None;

macro_rules! offences {
    ($($(#[$what:meta])* $name:ident: $glslang:expr, $web:expr;)*) => {
        /// A fault whose severity depends on the dialect.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Offence {
            $($(#[$what])* $name,)*
        }

        impl Offence {
            pub const ALL: &[Offence] = &[$(Offence::$name),*];

            /// How it is reported, or `None` where it is allowed.
            #[inline]
            pub fn severity(self, dialect: Dialect) -> Option<Severity> {
                match self {
                    $(Offence::$name => if dialect.is_web() { $web } else { $glslang },)*
                }
            }
        }
    };
}

impl Offence {
    /// As [`Self::severity`], and with what `-r` forgives.
    pub fn severity_under(self, config: &Config) -> Option<Severity> {
        use Offence::*;
        match self {
            MissingPrecision | ComputedGlobalInitializer if config.has(Switches::RELAXED_ERRORS) => WARNING,
            EarlyFloatSuffix if config.has(Switches::RELAXED_ERRORS) => ALLOWED,
            _ => self.severity(config.dialect),
        }
    }
}

// Each row gives the verdict where glslang is the authority, and then the verdict in the web dialects.
offences! {
    // The specification forbids these. glslang does not check them, and its code for them is followed.

    /// A write through a `readonly` buffer reference.
    WriteThroughReadOnlyReference: WARNING, ERROR;
    /// A `writeonly` value as an argument, an index or the target of a compound assignment.
    UncheckedRead: WARNING, ERROR;
    /// A unary `+` before what is no number, which glslang drops.
    PlusWithoutNumber: WARNING, ERROR;
    /// A swizzle such as `.w2`, whose unknown last letters glslang drops.
    UnknownSwizzleLetters: WARNING, ERROR;
    /// A part of an initialiser list of the wrong shape, which glslang converts as a constructor would.
    MisshapenListPart: WARNING, ERROR;
    /// `SetMeshOutputsEXT` with more than the stage's layout allows.
    TooManyMeshOutputs: WARNING, ERROR;
    /// An offset or a component that is not constant, in the clamped, sparse and AMD texture functions.
    VariableTextureOperand: WARNING, ERROR;
    /// An atomic function on a desktop image of floats whose format is not `r32f`.
    AtomicOnOtherFormat: WARNING, ERROR;
    /// An input or output in a task, mesh or ray tracing stage that has none.
    VaryingInStageWithoutAny: WARNING, ERROR;
    /// A precision on a block, or a memory qualifier on a block of inputs or outputs.
    MeaninglessBlockQualifier: WARNING, ERROR;
    /// In OpenGL, a member's `offset` that lies within the members before it.
    OverlappingOffset: WARNING, ERROR;
    /// A redeclaration that makes an array too short for an index already used.
    SizeBelowUsedIndex: WARNING, ERROR;
    /// A layout such as `depth_any` anywhere but on the built-in that it is for.
    LayoutOutsideRedeclaration: WARNING, ERROR;
    /// A function or struct whose name starts with `gl_`.
    ReservedFunctionOrStructName: WARNING, ERROR;
    /// A built-in without its extension, in a stage where glslang forgets to ask for it.
    OverlookedExtension: WARNING, ERROR;
    /// More than one `layout` in a declaration, before the version that allows it.
    RepeatedLayout: ALLOWED, ERROR;
    /// A `case` label of another type than what the `switch` chooses by, in ESSL.
    CaseOfOtherType: ALLOWED, ERROR;
    /// A layout that ESSL 300 lacks, such as `offset`, or one in capitals.
    LayoutBeyondEssl300: ALLOWED, ERROR;
    /// `in out` for `inout`, in ESSL.
    InAndOutApart: ALLOWED, ERROR;
    /// A struct that is defined in a parameter's type, in ESSL.
    StructDefinedInParameter: ALLOWED, ERROR;

    // WebGL forbids these, and OpenGL ES does not. The shader may be for either, so it is still compiled.

    /// `?:` or `,` on a type for which WebGL has no such operator.
    OperatorBeyondWebGl: ALLOWED, WARNING;
    /// A name that starts with `webgl_` or `_webgl_`.
    WebGlPrefix: ALLOWED, WARNING;
    /// Structs nested more than four deep.
    DeepStruct: ALLOWED, WARNING;
    /// In ESSL 100, a loop whose count is not known when compiling.
    UnboundedLoop: ALLOWED, WARNING;
    /// In ESSL 100, an index that is made of more than constants and the variables of loops.
    ComputedIndex: ALLOWED, WARNING;
    /// The layouts `shared` and `packed`, in ESSL 300.
    OpenPacking: ALLOWED, WARNING;

    // The specification forbids these. Their meaning is clear and old shaders have them, so the web dialects go on.

    /// A constructor with an argument after it is full.
    SurplusConstructorArgument: ERROR, WARNING;
    /// A `switch` whose last label has no statements.
    EmptyLastCase: ERROR, WARNING;
    /// In ESSL, a global whose initialiser is not constant.
    ComputedGlobalInitializer: ERROR, WARNING;
    /// A function of the source in place of a built-in one.
    RedefinedBuiltIn: ERROR, WARNING;
    /// A declaration without a precision, of a type that has no default.
    MissingPrecision: ERROR, WARNING;
    /// `1.0f` in a version that has no suffixes.
    EarlyFloatSuffix: ERROR, WARNING;
    /// `##` in ESSL, where a macro that has it is used.
    PastingInEssl: ERROR, WARNING;
    /// A lone `;` outside a function, before GLSL 460.
    LoneSemicolon: ERROR, WARNING;

    // glslang refuses these, and browsers take them.

    /// A directive between the arguments of a macro.
    DirectiveInMacroArguments: ERROR, ALLOWED;
    /// A misplaced `#` or `##` in a macro, which a browser does not look at until it is used.
    BadOperatorInMacro: ERROR, ALLOWED;
    /// `##` after a number.
    PastingOntoNumber: ERROR, ALLOWED;
    /// An unsigned number in `#if`.
    UnsignedInCondition: ERROR, ALLOWED;
    /// A division by zero in `#if`, on the side of `&&` or `||` that does not count.
    SkippedDivisionByZero: ERROR, ALLOWED;
    /// `#include`, or a file's name in `#line`, without an extension that WebGL does not have.
    FileDirectiveWithoutExtension: ERROR, ALLOWED;
    /// Blank lines or comments before the `#version` of ESSL, as a page's script tag often has.
    LateVersionLine: ERROR, ALLOWED;
    /// A `#pragma` that glslang knows, with other tokens than it expects. Browsers ignore it.
    MalformedPragma: ERROR, ALLOWED;
    /// A comma after the last parameter of a macro.
    TrailingCommaInMacro: ERROR, ALLOWED;
    /// `#undef` of a name that starts with `GL_` and is not defined.
    UndefOfReservedName: ERROR, ALLOWED;
    /// A second `#else` within text that is skipped anyway.
    SkippedSecondElse: ERROR, ALLOWED;
    /// A parameter with another precision than in the function's prototype.
    PrecisionUnlikePrototype: ERROR, ALLOWED;
    /// From ESSL 300, a global variable or a struct with the name of a built-in function.
    GlobalHidesBuiltIn: ERROR, ALLOWED;
    /// `float[2] a` as a parameter, in a version that has only `float a[2]`.
    EarlyArrayTypeOfParameter: ERROR, ALLOWED;
}
