use crate::*;

fn in_main(body: String) -> Unit {
    parsed(&format!("void main() {{ {body} }}"))
}

#[test]
fn deep_nesting_is_one_error() {
    for opening in
        ["(", "{", "-", "a = ", "a ? b : ", "f(", "a[", "if (a) ", "do ", "if (a); else ", "struct { ", "int["]
    {
        in_main(opening.repeat(100_000)).has_errors(&["1: the code is nested more than"]);
    }
    in_main(format!("int a = {}", "{".repeat(100_000))).has_errors(&["1: the code is nested more than"]);
}

#[test]
fn long_chains_are_bounded_too() {
    for link in [" + a", ".x", "[0]", "++", ", a"] {
        in_main(format!("a{};", link.repeat(1000))).has_errors(&[]);
        in_main(format!("a{};", link.repeat(100_000))).has_errors(&["1: the expression is more than"]);
    }
    in_main(format!("{};", "if (a); else ".repeat(1000))).has_errors(&[]);
}

#[test]
fn the_preprocessor_is_bounded() {
    let doubling: String = (0..40).map(|level| format!("#define M{} M{level} M{level}\n", level + 1)).collect();
    parsed(&format!("{doubling}M40")).has_errors(&["41: macros expand to more than"]);
    parsed(&format!("#define F(x) x\n{}1{}", "F(".repeat(300), ")".repeat(300)))
        .has_errors(&["2: macro calls are nested"]);
    parsed(&format!("#if {}\n#endif", "(".repeat(100_000))).has_errors(&["1: the expression is more than"]);
    read("#include \"self.h\"", Dialect::WebGl, true).has_errors(&["1: includes are nested"]);
    parsed(&" ".repeat(17 << 20)).has_errors(&["1: the source is larger than 16 MiB"]);
    parsed(&format!("int {};", "a".repeat(2000))).has_errors(&["1: this token is longer"]);
}

#[test]
fn errors_past_the_limit_are_counted() {
    let errors = preprocessed(&"@\n".repeat(1500)).errors();
    assert_eq!((errors.len(), errors[1000].as_str()), (1001, "0: 500 more errors are not shown"));
}
