use triptych_glsl::syntax::*;

use crate::*;

fn shape(unit: &Unit, id: ExprId) -> String {
    let of = |id| shape(unit, id);
    let all = |list: List<ExprId>| unit.tree[list].iter().map(|&id| of(id)).collect::<Vec<_>>().join(" ");
    let text = |span| unit.sources.text(unit.tokens.location(span, &unit.sources));
    match unit.tree[id].kind {
        ExprKind::Unary { op, operand, .. } => format!("({op:?} {})", of(operand)),
        ExprKind::Binary { op, left, right, .. } => format!("({} {} {})", op.text(), of(left), of(right)),
        ExprKind::Assign { op, target, value, .. } => {
            format!("({}= {} {})", op.map_or("", BinaryOp::text), of(target), of(value))
        }
        ExprKind::Comma { left, right, .. } => format!("(, {} {})", of(left), of(right)),
        ExprKind::Conditional { condition, then, otherwise, .. } => {
            format!("(? {} {} {})", of(condition), of(then), of(otherwise))
        }
        ExprKind::Index { base, index, .. } => format!("([] {} {})", of(base), of(index)),
        ExprKind::Field { base, field } => format!("(. {} {})", of(base), text(field.span())),
        ExprKind::Method { base, method, .. } => format!("(method {} {})", of(base), text(method.span())),
        ExprKind::Call { callee, arguments } => format!("(call {} {})", text(callee.span()), all(arguments)),
        ExprKind::Construct { ty, arguments } => format!("(new {} {})", text(unit.tree[ty].span), all(arguments)),
        _ => text(unit.tree[id].span).into(),
    }
}

#[test]
fn operators_bind_as_the_specification_says() {
    for (source, expected) in [
        ("a - b - c * d", "(- (- a b) (* c d))"),
        (
            "a || b ^^ c && d | e ^ f & g == h < i << j + k",
            "(|| a (^^ b (&& c (| d (^ e (& f (== g (< h (<< i (+ j k))))))))))",
        ),
        ("a = b += c, d", "(, (= a (+= b c)) d)"),
        ("a ? b, c : d ? e : f = g", "(? a (, b c) (? d e (= f g)))"),
        ("-a++.x[1]", "(Negate ([] (. (PostIncrement a) x) 1))"),
        ("(a + b) * f(c, d).length()", "(* (+ a b) (method (call f c d) length))"),
        ("S[2](a, b)[0] + float[](c)[d[e]]", "(+ ([] (new S[2] a b) 0) ([] (new float[] c) ([] d e)))"),
        ("f(void)", "(call f )"),
    ] {
        let unit = parsed(&format!("void main() {{ {source}; }}"));
        let StmtKind::Expr(root) = unit.has_errors(&[]).tree.all::<Stmt>()[0].kind else { panic!("{source}") };
        assert_eq!(shape(&unit, root), expected);
    }
}

fn variant(node: impl std::fmt::Debug) -> String {
    format!("{node:?}").chars().take_while(|letter| letter.is_alphabetic()).collect()
}

#[test]
fn statements_are_told_apart_without_symbols() {
    for (source, expected) in [
        ("S a;", "Declaration"),
        ("S[n[0]][2] a;", "Declaration"),
        ("a[1] = b;", "Expr"),
        ("vec2(1).x;", "Expr"),
        ("float[2] a, b[3] = {1, {}, };", "Declaration"),
        ("int f(int);", "Declaration"),
        ("for (int i; bool b = c; ) ;", "For"),
        ("[[unroll, dependency_length(2)]] do ; while (a);", "DoWhile"),
        ("switch (a) { case 1: default: break; }", "Switch"),
    ] {
        let unit = parsed(&format!("void main() {{ {source} }}"));
        let statements = unit.has_errors(&[]).tree.all::<Stmt>();
        assert_eq!(variant(statements[statements.len() - 2].kind), expected, "{source}");
    }
}

#[test]
fn else_goes_with_the_nearest_if() {
    let unit = parsed("void main() { if (a) if (b) c; else d; }");
    let has_else = |statement: &Stmt| match statement.kind {
        StmtKind::If { otherwise, .. } => Some(otherwise.is_some()),
        _ => None,
    };
    assert_eq!(unit.tree.all::<Stmt>().iter().filter_map(has_else).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn every_form_of_declaration_is_read() {
    let unit = parsed(
        "layout(shared, binding = 1 + 1) uniform B { layout(offset = 4) float a, b[2]; } b[];
        layout(early_fragment_tests) in; invariant a, b; precision highp float; ;
        struct S { struct { int a; } t; }; const S[1] f(void), g;",
    );
    unit.has_errors(&["3: expected '{' or ';', found ','"]);
    let kinds: Vec<String> = unit.tree.items.iter().map(|&item| variant(unit.tree[item].kind)).collect();
    assert_eq!(kinds, ["Block", "Qualifiers", "Qualifiers", "Precision", "Empty", "Variables", "Function"]);
}
