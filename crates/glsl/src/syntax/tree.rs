//! The syntax tree. Nodes live in arenas: `tree[id]` is a node, and `tree[list]` a slice of them.

use std::marker::PhantomData;
use std::ops::Index;

use super::{Family, Scalar, TypeName};
use crate::name::Name;
use crate::tokens::Span;

/// A name where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ident {
    pub name: Name,
    pub token: u32,
}

impl Ident {
    pub fn span(self) -> Span {
        Span::token(self.token)
    }
}

pub type ExprId = Id<Expr>;
pub type StmtId = Id<Stmt>;

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    /// Parentheses around the whole are not included, and leave no node.
    pub span: Span,
}

/// Where there is a `token`, it is the operator's.
#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    /// Already reported.
    Error,
    Name(Name),
    Bool(bool),
    /// The bits as written, which fit the type's width.
    Int(u64, Scalar),
    /// Not yet rounded to the type.
    Float(f64, Scalar),
    /// The spelling, for [`crate::lex::string_value`].
    String(Name),
    Unary {
        op: UnaryOp,
        operand: ExprId,
        token: u32,
    },
    Binary {
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        token: u32,
    },
    Assign {
        op: Option<BinaryOp>,
        target: ExprId,
        value: ExprId,
        token: u32,
    },
    Comma {
        left: ExprId,
        right: ExprId,
        token: u32,
    },
    Conditional {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
        token: u32,
    },
    Index {
        base: ExprId,
        index: ExprId,
        token: u32,
    },
    /// A member or a swizzle.
    Field {
        base: ExprId,
        field: Ident,
    },
    /// `base.length()`.
    Method {
        base: ExprId,
        method: Ident,
        arguments: List<ExprId>,
    },
    /// A call of a function, or of the constructor of a struct or reference.
    Call {
        callee: Ident,
        arguments: List<ExprId>,
    },
    /// The constructor of a built-in type or of an array.
    Construct {
        ty: Id<TypeSpec>,
        arguments: List<ExprId>,
    },
    /// `nonuniformEXT(…)`.
    NonUniform(List<ExprId>),
    /// `{ … }`, only as an initialiser or inside another list. It may be empty.
    InitializerList(List<ExprId>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Plus,
    Negate,
    Not,
    BitNot,
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    Less,
    Greater,
    LessEqual,
    GreaterEqual,
    Equal,
    NotEqual,
    And,
    Or,
    Xor,
}

impl UnaryOp {
    pub fn text(self) -> &'static str {
        ["+", "-", "!", "~", "++", "--", "++", "--"][self as usize]
    }
}

impl BinaryOp {
    pub fn text(self) -> &'static str {
        ["+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^", "<", ">", "<=", ">=", "==", "!=", "&&", "||", "^^"]
            [self as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    /// It starts after the attributes.
    pub span: Span,
    pub attributes: List<Attribute>,
}

#[derive(Clone, Copy, Debug)]
pub enum StmtKind {
    /// Already reported.
    Error,
    Empty,
    Expr(ExprId),
    Declaration(Id<Declaration>),
    Block(List<StmtId>),
    If {
        condition: ExprId,
        then: StmtId,
        otherwise: Option<StmtId>,
    },
    Switch {
        selector: ExprId,
        body: List<StmtId>,
    },
    Case(ExprId),
    Default,
    While {
        condition: Condition,
        body: StmtId,
    },
    DoWhile {
        body: StmtId,
        condition: ExprId,
        /// The token of the `while`.
        token: u32,
    },
    /// `init` is empty, an expression or a declaration.
    For {
        init: StmtId,
        condition: Option<Condition>,
        step: Option<ExprId>,
        body: StmtId,
    },
    Return(Option<ExprId>),
    Break,
    Continue,
    Discard,
    Demote,
    TerminateInvocation,
    IgnoreIntersection,
    TerminateRay,
}

#[derive(Clone, Copy, Debug)]
pub enum Condition {
    Expr(ExprId),
    /// One variable, with an initialiser.
    Declaration(Id<Declaration>),
}

/// One of `[[unroll, dependency_length(4)]]`.
#[derive(Clone, Copy, Debug)]
pub struct Attribute {
    pub name: Ident,
    pub arguments: List<ExprId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    pub kind: DeclarationKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum DeclarationKind {
    /// Already reported.
    Error,
    /// The start of a declaration that a syntax error cut short. It has a type if it is that of a function.
    Unfinished {
        qualifiers: List<Qualifier>,
        result: Option<Id<TypeSpec>>,
    },
    /// A lone `;` outside functions.
    Empty,
    /// There are no declarators in `struct S { … };`.
    Variables(Variables),
    Function(Id<Function>),
    Block {
        qualifiers: List<Qualifier>,
        name: Ident,
        members: List<Variables>,
        instance: Option<Declarator>,
    },
    /// `precision highp float;`
    Precision {
        precision: QualifierWord,
        ty: Id<TypeSpec>,
    },
    /// `layout(…) in;`, `invariant a, b;` and the forward `layout(buffer_reference) buffer B;`.
    Qualifiers {
        qualifiers: List<Qualifier>,
        names: List<Ident>,
    },
}

/// Variables or members that share a type: `const float a = 1.0, b[2]`.
#[derive(Clone, Copy, Debug)]
pub struct Variables {
    pub qualifiers: List<Qualifier>,
    pub ty: Id<TypeSpec>,
    pub declarators: List<Declarator>,
}

#[derive(Clone, Copy, Debug)]
pub struct Declarator {
    pub name: Ident,
    pub sizes: List<ArraySize>,
    pub initializer: Option<ExprId>,
    /// From the name to the end.
    pub span: Span,
}

/// One pair of brackets. In a list of them the outermost dimension comes first.
#[derive(Clone, Copy, Debug)]
pub struct ArraySize {
    pub size: Option<ExprId>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct TypeSpec {
    pub kind: TypeKind,
    pub sizes: List<ArraySize>,
    /// The first token is the type's own word.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum TypeKind {
    /// Already reported.
    Error,
    BuiltIn(TypeName),
    Parametric(Family, List<Argument>),
    Named(Ident),
    Struct {
        name: Option<Ident>,
        members: List<Variables>,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Function {
    pub qualifiers: List<Qualifier>,
    pub result: Id<TypeSpec>,
    pub name: Ident,
    /// `(void)` is one parameter without a name.
    pub parameters: List<Parameter>,
    /// The token of the `)`.
    pub close: u32,
    pub attributes: List<Attribute>,
    /// A block. A prototype has none.
    pub body: Option<StmtId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub qualifiers: List<Qualifier>,
    pub ty: Id<TypeSpec>,
    pub name: Option<Ident>,
    pub sizes: List<ArraySize>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Qualifier {
    pub kind: QualifierKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum QualifierKind {
    Word(QualifierWord),
    Layout(List<LayoutId>),
    Subroutine(List<Ident>),
    Spirv(SpirvWord, List<Argument>),
}

/// What a parametric type or a `spirv_` qualifier is given: `16`, `float` or `capabilities = [5, 6]`.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    pub name: Option<Ident>,
    pub value: ArgumentValue,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum ArgumentValue {
    /// This may also be the name of a struct.
    Expr(ExprId),
    List(List<ExprId>),
    Type(Id<TypeSpec>),
}

/// The qualifiers of `GL_EXT_spirv_intrinsics`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpirvWord {
    Instruction,
    ExecutionMode,
    ExecutionModeId,
    Decorate,
    DecorateId,
    DecorateString,
    StorageClass,
    ByReference,
    Literal,
}

#[derive(Clone, Copy, Debug)]
pub struct LayoutId {
    pub name: Ident,
    pub value: Option<ExprId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum QualifierWord {
    Const,
    In,
    Out,
    InOut,
    Attribute,
    Varying,
    Uniform,
    Buffer,
    Shared,
    RayPayload,
    RayPayloadIn,
    HitAttribute,
    CallableData,
    CallableDataIn,
    HitObjectAttributeNv,
    HitObjectAttributeExt,
    TaskPayloadShared,
    Centroid,
    Patch,
    Sample,
    Flat,
    Smooth,
    NoPerspective,
    ExplicitInterp,
    PerVertex,
    PerVertexNv,
    PerPrimitive,
    PerView,
    PerTask,
    TileImage,
    ResourceHeap,
    SamplerHeap,
    Invariant,
    Precise,
    NonUniform,
    LowP,
    MediumP,
    HighP,
    Coherent,
    DeviceCoherent,
    QueueFamilyCoherent,
    WorkgroupCoherent,
    SubgroupCoherent,
    ShaderCallCoherent,
    NonPrivate,
    Volatile,
    NonTemporal,
    Restrict,
    ReadOnly,
    WriteOnly,
    Spirv(SpirvWord),
}

/// The handle of one node.
#[derive(Debug)]
pub struct Id<T>(u32, PhantomData<T>);

/// The handle of a run of nodes.
#[derive(Debug)]
pub struct List<T> {
    start: u32,
    length: u32,
    node: PhantomData<T>,
}

impl<T> Copy for Id<T> {}
impl<T> Copy for List<T> {}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Id<T> {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl<T> List<T> {
    pub const EMPTY: List<T> = List { start: 0, length: 0, node: PhantomData };

    pub fn len(self) -> usize {
        self.length as usize
    }

    pub fn is_empty(self) -> bool {
        self.length == 0
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        List::EMPTY
    }
}

/// Something that the tree has an arena of.
pub trait Node: Copy {
    fn arena(tree: &Tree) -> &Vec<Self>;
    fn arena_mut(tree: &mut Tree) -> &mut Vec<Self>;
}

macro_rules! tree {
    ($($arena:ident: $node:ty $(, one_in $tokens:literal)?;)*) => {
        #[derive(Debug, Default)]
        pub struct Tree {
            /// What stands outside functions, in order.
            pub items: Vec<Id<Declaration>>,
            /// The names in text that a syntax error hid, sorted. Any of them may have been declared there.
            pub skipped_names: Vec<Name>,
            /// The runs of tokens that syntax errors hid, in order.
            pub(super) skipped: Vec<Span>,
            $(pub(super) $arena: Vec<$node>,)*
        }

        impl Tree {
            /// Makes room for the nodes that so many tokens usually give.
            pub(super) fn reserve(&mut self, tokens: usize) {
                $($(self.$arena.reserve(tokens / $tokens + 8);)?)*
            }
        }

        $(impl Node for $node {
            fn arena(tree: &Tree) -> &Vec<Self> {
                &tree.$arena
            }

            fn arena_mut(tree: &mut Tree) -> &mut Vec<Self> {
                &mut tree.$arena
            }
        })*
    };
}

tree! {
    expressions: Expr, one_in 2;
    expression_ids: ExprId, one_in 6;
    statements: Stmt, one_in 10;
    statement_ids: StmtId, one_in 10;
    attributes: Attribute;
    declarations: Declaration, one_in 16;
    members: Variables;
    declarators: Declarator, one_in 16;
    sizes: ArraySize;
    types: TypeSpec, one_in 8;
    functions: Function, one_in 64;
    parameters: Parameter, one_in 32;
    qualifiers: Qualifier, one_in 32;
    layout_ids: LayoutId, one_in 64;
    idents: Ident;
    arguments: Argument;
}

impl Tree {
    /// Every node of one type, in no particular order.
    pub fn all<T: Node>(&self) -> &[T] {
        T::arena(self)
    }

    /// Whether a syntax error hid any of this text.
    pub fn has_skipped_within(&self, span: Span) -> bool {
        let next = self.skipped.partition_point(|skipped| skipped.end <= span.start);
        self.skipped.get(next).is_some_and(|skipped| skipped.start < span.end)
    }

    pub(super) fn add<T: Node>(&mut self, node: T) -> Id<T> {
        let arena = T::arena_mut(self);
        arena.push(node);
        Id(arena.len() as u32 - 1, PhantomData)
    }

    pub(super) fn add_list<T: Node>(&mut self, nodes: &[T]) -> List<T> {
        let arena = T::arena_mut(self);
        let start = arena.len() as u32;
        arena.extend_from_slice(nodes);
        List { start, length: nodes.len() as u32, node: PhantomData }
    }
}

impl<T: Node> Index<Id<T>> for Tree {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        &T::arena(self)[id.index()]
    }
}

impl<T: Node> Index<List<T>> for Tree {
    type Output = [T];

    fn index(&self, list: List<T>) -> &[T] {
        &T::arena(self)[list.start as usize..][..list.len()]
    }
}
