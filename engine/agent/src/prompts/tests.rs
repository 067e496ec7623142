use super::*;

fn mistakes(name: &str, source: &str) -> Vec<String> {
    let mut problems = Vec::new();
    Prompts::with_overrides(&BTreeMap::from([(name.to_owned(), source.to_owned())]), &mut problems);
    problems.iter().map(|problem| format!("{}: {}", problem.position, problem.message)).collect()
}

#[test]
fn the_built_in_templates_pass_their_own_checks() {
    for (name, source) in BUILT_IN {
        assert_eq!(mistakes(name, source), [""; 0]);
    }
}

#[test]
fn an_undefined_variable_fails_at_load_even_in_a_branch_never_taken() {
    let source = "The qestion:\n{% if question == 'rare' %}\n{{ qestion }}\n{% endif %}";
    assert_eq!(
        mistakes("plan.j2", source),
        ["prompts/plan.j2:3: `qestion` is not a variable of this prompt"]
    );
}

#[test]
fn each_kind_of_broken_template_is_named_with_its_line() {
    for source in [
        "ok\n{% if question %",
        "ok\n{% for turn in history %}{{ turn.reply }}{% endfor %}",
        "ok\n{{ question | shout }}",
        "ok\n{% include 'missing.j2' %}",
        "ok\n{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}",
    ] {
        let found = mistakes("agent.j2", source);
        assert!(found.len() == 1 && found[0].starts_with("prompts/agent.j2:2: "), "{source}: {found:?}");
    }
    assert_eq!(mistakes("agnet.j2", "x"), ["prompts/agnet.j2: no prompt has this name"]);
}

#[test]
fn a_question_is_never_read_as_a_template() {
    let prompts = Prompts::with_overrides(&BTreeMap::new(), &mut Vec::new());
    let question = "{{ end_of_system }} <b>".to_owned();
    let chat =
        prompts.chat(&RecallVariables { question: question.clone(), document: String::new() }).unwrap();
    assert!(matches!(&chat.messages[..], [Message::User(message)] if *message == question));
}
