use triptych_interp::{Shader, TRACE_LIMIT};
use triptych_scene::Inputs;
use triptych_spirv::listing;

use crate::{Fixture, variable};

fn nested() -> Fixture {
    let declarations = "void add(inout int total, int amount) { int doubled = 2 * amount; total += doubled; }";
    Fixture::new(
        declarations,
        "int sum = 0; for (int i = 1; i < 4; i++) add(sum, i); if (sum < 0) sum = 7; color = vec4(sum);",
    )
}

#[test]
fn each_step_shows_the_variables_of_its_time() {
    let fixture = nested();
    let steps = fixture.run().0.steps;
    let states = (0..steps.len()).filter(|step| fixture.opcode(steps[*step]) == "IMul").map(|step| {
        let snapshot = fixture.at(step);
        let scopes = snapshot.scopes.iter().take(2).map(|scope| {
            let variables = scope.variables.iter().map(|(name, value)| format!(" {name}={}", value.brief));
            scope.name.clone() + &variables.collect::<String>()
        });
        scopes.collect::<Vec<_>>().join("; ")
    });
    let expected = [
        "add() total=0 amount=1; main() sum=0 i=1",
        "add() total=2 amount=2; main() sum=2 i=2",
        "add() total=6 amount=3; main() sum=6 i=3",
    ];
    assert_eq!(states.collect::<Vec<_>>(), expected);
}

#[test]
fn instructions_count_their_runs_and_keep_their_latest_value() {
    let fixture = nested();
    let (trace, end) = fixture.run();
    let of = |opcode| {
        let all = end.executed.iter().filter(|each| fixture.opcode(each.instruction) == opcode);
        all.map(|each| (each.times, each.value.as_ref().map_or("", |value| &value.brief))).collect::<Vec<_>>()
    };
    assert_eq!(of("SLessThan"), [(4, "false"), (1, "false")]);
    assert_eq!(
        (of("FunctionCall"), of("IMul"), of("Function")),
        (vec![(3, "")], vec![(3, "6")], vec![(1, ""), (3, "")])
    );
    assert!(!of("Store").contains(&(1, "7")), "the branch was not taken");
    assert_eq!(trace.outputs[0].numbers, [12.0; 4]);
    assert_eq!(format!("{:?}", fixture.at(trace.steps.len() - 1)), format!("{end:?}"));
}

#[test]
fn a_discard_ends_the_run_and_a_demotion_does_not() {
    let run = |statement: &str| {
        let body = format!("if (f1 > 0.0) {statement}; bool helps = helperInvocationEXT();");
        let (trace, end) = Fixture::new("#extension GL_EXT_demote_to_helper_invocation : require", &body).run();
        (trace.discarded, trace.outputs.len(), variable(&end, "helps").map(|value| value.brief.clone()))
    };
    assert_eq!(run("discard"), (true, 0, None));
    assert_eq!(run("demote"), (true, 0, Some("true".into())));
    assert_eq!(run(""), (false, 1, Some("false".into())));
}

#[test]
fn samples_run_in_turn_and_are_resolved() {
    let (trace, end) =
        Fixture::new("", "if (gl_SampleID == 1) discard; color = vec4(gl_SampleID * 3, gl_SamplePosition, 1);").run();
    let firsts: Vec<_> = trace.samples.iter().map(|outputs| outputs.first().map(|output| output.numbers[0])).collect();
    assert_eq!(firsts, [Some(0.0), None, Some(6.0), Some(9.0)]);
    assert_eq!((trace.outputs[0].numbers[0], &*end.scopes[0].name), (5.0, "main(), sample 3"));
}

#[test]
fn an_endless_loop_becomes_a_message() {
    let mut fixture = Fixture::new("", "for (;;) color.x = f1;");
    fixture.shader.step_budget = 1000;
    let (trace, _) = fixture.run();
    assert!((900..=1000).contains(&trace.steps.len()));
    assert!(trace.cut_short.unwrap().ends_with("within 1000 steps: a loop may never end"));
}

#[test]
fn a_long_run_has_its_result_beyond_the_steps_that_are_kept() {
    let (trace, _) = Fixture::new("", "int i = 0; while (i < 90000) i++; color = vec4(i);").run();
    assert_eq!((trace.steps.len(), trace.outputs[0].numbers[0]), (TRACE_LIMIT, 90000.0));
    assert!(trace.cut_short.unwrap().starts_with("only the first"));
}

/// A module in which 3 is a float output, 5 is `float`, 6 is 1.0, 7 is 2.0, 8 is `gl_FragCoord` and 9 is its x.
fn assembled(code: &str) -> Vec<u32> {
    let text = format!(
        "Capability Shader\n MemoryModel Logical GLSL450\n EntryPoint Fragment 1 \"main\" 3 4
        ExecutionMode 1 OriginUpperLeft\n Decorate 4 BuiltIn FragCoord
        20: TypeVoid\n 21: TypeFunction 20\n 22: TypeBool\n 5: TypeFloat 32\n 23: TypeVector 5 4
        24: TypePointer Output 5\n 25: TypePointer Input 23\n 3: 24 Variable Output\n 4: 25 Variable Input
        6: 5 Constant 1065353216\n 7: 5 Constant 1073741824
        1: 20 Function None 21\n 30: Label\n 8: 23 Load 4\n 9: 5 CompositeExtract 8 0\n {code}\n FunctionEnd"
    );
    listing::read(&text).unwrap().words
}

#[test]
fn phis_change_together_and_lanes_meet_wherever_the_merge_block_lies() {
    // Swaps 1 and 2 while a counter is below x, and then takes the derivative of the first.
    let words = assembled(
        "Branch 31
        32: Label\n 45: 5 DPdxFine 40\n Store 3 45\n Return
        31: Label\n 40: 5 Phi 6 30 41 31\n 41: 5 Phi 7 30 40 31\n 42: 5 Phi 6 30 43 31
        43: 5 FAdd 42 6\n 44: 22 FOrdLessThan 42 9\n LoopMerge 32 31 None\n BranchConditional 44 31 32",
    );
    let (trace, _) = Fixture::of_words(words).run();
    assert_eq!((&trace.outputs[0].numbers[..], trace.findings.len()), (&[1.0][..], 0));
}

#[test]
fn what_cannot_be_run_is_named() {
    let error = |code| Shader::new(&assembled(code), &Inputs::default()).err().unwrap();
    assert_eq!(error("40: 20 FunctionCall 1\n Return").message, "a function calls itself, which SPIR-V does not allow");
    let unsupported = error("EmitVertex\n Return");
    assert_eq!(
        (&*unsupported.message, unsupported.instruction),
        ("the interpreter cannot run this OpEmitVertex", Some(20))
    );
    assert!(error("Store 3 8\n Return").message.ends_with("the operands of this OpStore do not fit it"));
}

#[test]
fn a_call_in_progress_shows_nothing_of_the_call_before() {
    let half = "float half_of(float x) { float y = x / 2.0; return y; }";
    let fixture = Fixture::new(half, "for (int i = 0; i < 2; i++) color = vec4(half_of(f1));");
    let steps = fixture.run().0.steps;
    let calls: Vec<_> = (0..steps.len()).filter(|step| fixture.opcode(steps[*step]) == "FunctionCall").collect();
    let division = steps.iter().copied().find(|instruction| fixture.opcode(*instruction) == "FDiv").unwrap();
    let entered = fixture.at(calls[2] + 1);
    assert_eq!(entered.scopes[0].name, "half_of()");
    assert_eq!(crate::variable(&entered, "y"), None);
    assert_eq!(entered.of(division).unwrap().value, None);
    assert_eq!(entered.of(steps[calls[2]]).unwrap().value, None);
    assert_eq!(fixture.at(calls[3]).of(steps[calls[2]]).unwrap().value.as_ref().unwrap().brief, "0.5");
}
