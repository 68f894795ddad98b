use super::guide::{Guide, GuideSlot, to_json};
use crate::browser::{Task, glue, message_of};
use crate::model::Shared;
use crate::widgets::{Icon, empty, loading};
use serde::Serialize;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use triptych_protocol::{Position, Range, Section};
use wasm_bindgen::prelude::*;
use yew::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// `CodeView` of web/editor/index.ts.
    type Editor;
    #[wasm_bindgen(method)]
    fn show(this: &Editor, scene: u32, file: &str, text: &str, folds: &str);
    #[wasm_bindgen(method)]
    fn repaint(this: &Editor);
    #[wasm_bindgen(method, js_name = setProblems)]
    fn set_problems(this: &Editor, problems: &str);
    #[wasm_bindgen(method)]
    fn reveal(this: &Editor, line: u32, column: u32, take_caret: bool);
    #[wasm_bindgen(method)]
    fn run(this: &Editor, command: &str);
    #[wasm_bindgen(method)]
    fn destroy(this: &Editor);
}

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Glsl,
    Wgsl,
    Listing,
}

impl Language {
    fn name(self) -> &'static str {
        ["glsl", "wgsl", "listing"][self as usize]
    }
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Underline {
    pub range: Range,
    pub severity: &'static str,
    pub message: String,
}

#[derive(Default)]
struct Mounted {
    editor: RefCell<Option<Editor>>,
    /// What was to be revealed before there was an editor.
    awaited: Cell<Option<Position>>,
}

/// Lets a view's owner move it.
#[derive(Clone, Default, PartialEq)]
pub struct CodeHandle(Shared<Mounted>);

impl CodeHandle {
    /// Scrolls to a position, unless it is in sight.
    pub fn reveal(&self, at: Position) {
        self.move_to(at, false);
    }

    pub fn put_caret(&self, at: Position) {
        self.move_to(at, true);
    }

    fn move_to(&self, at: Position, take_caret: bool) {
        match &*self.0.editor.borrow() {
            Some(editor) => editor.reveal(at.line, at.column, take_caret),
            None => self.0.awaited.set(Some(at)),
        }
    }

    /// What runs one of the commands of web/editor/index.ts.
    pub fn command(&self, name: &'static str) -> Callback<MouseEvent> {
        let handle = self.clone();
        Callback::from(move |_| handle.with(|editor| editor.run(name)))
    }

    fn with(&self, act: impl FnOnce(&Editor)) {
        if let Some(editor) = &*self.0.editor.borrow() {
            act(editor);
        }
    }
}

/// The language, the label and whether it is editable are read once: a change in them needs a new `key`.
#[derive(PartialEq, Properties)]
pub struct Props {
    pub language: Language,
    pub label: &'static str,
    #[prop_or_default]
    pub editable: bool,
    /// A change in this forgets all files.
    pub scene: u32,
    /// Each name has its own history and scroll position.
    #[prop_or_default]
    pub file: String,
    pub text: Rc<String>,
    #[prop_or_default]
    pub sections: Rc<Vec<Section>>,
    #[prop_or_default]
    pub underlines: Shared<Vec<Underline>>,
    pub guide: Shared<dyn Guide>,
    pub handle: CodeHandle,
}

#[component]
pub fn CodeView(props: &Props) -> Html {
    let Props { language, label, editable, .. } = *props;
    let parent = use_node_ref();
    let loaded = use_state(|| None::<Result<(), String>>);
    let slot = use_memo((), |()| GuideSlot::empty());
    slot.set(props.guide.clone());

    let (handle, node, setter, guide) = (props.handle.clone(), parent.clone(), loaded.setter(), (*slot).clone());
    use_effect_with((), move |()| {
        let mounted = handle.0.clone();
        let task = Task::spawn(async move {
            let module = glue::load_editor().await.map_err(|error| message_of(&error));
            if let (Ok(module), Some(parent)) = (&module, node.cast::<web_sys::Element>()) {
                let editor = glue::create_code_view(module, &parent, language.name(), label, editable, guide.into());
                mounted.editor.replace(Some(editor.unchecked_into()));
            }
            setter.set(Some(module.map(drop)));
        });
        move || {
            drop(task);
            handle.0.editor.take().inspect(|editor| editor.destroy());
        }
    });

    let shown = (loaded.is_some(), props.scene, props.file.clone());
    let (handle, sections) = (props.handle.clone(), props.sections.clone());
    use_effect_with((shown.clone(), props.text.clone()), move |((_, scene, file), text)| {
        handle.with(|editor| editor.show(*scene, file, text, &to_json(&sections)));
        if let Some(at) = handle.0.awaited.take() {
            handle.reveal(at);
        }
    });
    let handle = props.handle.clone();
    use_effect_with((shown, editable.then(|| props.underlines.clone())), move |(_, underlines)| {
        if let Some(underlines) = underlines {
            handle.with(|editor| editor.set_problems(&to_json(&**underlines)));
        }
    });
    let handle = props.handle.clone();
    use_effect(move || handle.with(Editor::repaint));

    html! {
        <>
            <div class={classes!("code", language.name())} ref={parent} hidden={*loaded != Some(Ok(()))} />
            {match &*loaded {
                None => loading("Loading the editor"),
                Some(Err(reason)) => empty(Icon::Error, html!(format!("The editor did not load: {reason}."))),
                Some(Ok(())) => html!(),
            }}
        </>
    }
}
