//! Answers the page's questions, away from its thread, so that no shader can freeze it. It knows no DOM and no GPU.
//!
//! What the first picture does not need is in parts, which `parts` loads when they are first asked.

mod assist;
mod compare;
mod compile;
mod images;
mod includes;
mod interpret;
mod kernel;
mod listing;
mod lower;
mod mesh;
mod optimise;
mod paint;
mod parts;
mod places;
mod profile;
mod reduce;
mod reflect;
mod rehearsal;
mod shadertoy;
mod validate;

pub use parts::{Answerer, load_part_for};
pub use rehearsal::first_requests;

use kernel::answer as answer_kernel;
use triptych_protocol::{Encoded, Question, Request, decode, encode};
use wasm_bindgen::JsError;

/// A panic's message reaches the page, which replaces the worker and offers a report.
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// Answers what needs the compiler or leads to the picture. `None` leaves the question to another part.
pub fn answer_essential(request: &[u8]) -> Result<Option<Vec<u8>>, JsError> {
    let answer = match read(request) {
        Request::Compile(question) => compile::compile(&question.decode()?).map(|compiled| encode(&compiled)),
        Request::ListInputs(question) => {
            let question = question.decode()?;
            question.run.inputs.mesh.is_none().then(|| encode(&reflect::controls(&question)))
        }
        Request::CheckInputs(question) => {
            let question = question.decode()?;
            let is_lone_fragment = question.inputs.mesh.is_none() && !triptych_interp::is_kernel(&question.words);
            is_lone_fragment.then(|| encode(&reflect::misfits(&question)))
        }
        Request::Lower(question) => {
            let question = question.decode()?;
            let is_lone_fragment = question.vertex.is_none() && !question.is_kernel;
            is_lone_fragment.then(|| encode(&lower::lower(&question)))
        }
        _ => None,
    };
    Ok(answer.transpose()?)
}

fn answer_analysis(request: &[u8]) -> Result<Vec<u8>, JsError> {
    match read(request) {
        Request::Unpack(question) => reply(question, compile::unpack),
        Request::Reflect(question) => reply(question, reflect::tables),
        Request::Describe(question) => reply(question, listing::describe),
        Request::Disassemble(question) => reply(question, listing::disassemble),
        Request::Compare(question) => reply(question, compare::compare),
        Request::Inspect(question) => reply(question, interpret::inspect),
        Request::Seek(question) => reply(question, interpret::seek),
        Request::Finishes(question) => reply(question, interpret::finishes),
        Request::ListVertices(question) => reply(question, interpret::list_vertices),
        Request::WhyNothingLands(question) => reply(question, interpret::why_nothing_lands),
        _ => Err(JsError::new("no part of the worker answers this question")),
    }
}

fn answer_tools(request: &[u8]) -> Result<Vec<u8>, JsError> {
    match read(request) {
        Request::Compile(question) => reply(question, validate::open),
        Request::Optimise(question) => reply(question, optimise::optimise),
        Request::Paint(question) => reply(question, paint::paint),
        Request::Count(question) => reply(question, profile::count),
        Request::Reduce(question) => reply(question, reduce::reduce),
        _ => Err(JsError::new("this question is not for one of the tools")),
    }
}

fn answer_assist(request: &[u8]) -> Result<Vec<u8>, JsError> {
    match read(request) {
        Request::Complete(question) => reply(question, assist::complete),
        Request::Explain(question) => reply(question, assist::explain),
        Request::ListOverloads(question) => reply(question, assist::list_overloads),
        Request::FindShaders(question) => reply(question, includes::find_shaders),
        Request::ListIncludes(question) => reply(question, includes::list),
        Request::FindDefinition(question) => reply(question, assist::find_definition),
        _ => Err(JsError::new("this question is not about a place in the source")),
    }
}

fn answer_meshes(request: &[u8]) -> Result<Vec<u8>, JsError> {
    match read(request) {
        Request::Compile(question) => reply(question, mesh::compile),
        Request::ListInputs(question) => reply(question, mesh::controls),
        Request::CheckInputs(question) => reply(question, mesh::misfits),
        Request::Lower(question) => reply(question, mesh::lower),
        Request::DescribeMesh(question) => reply(question, mesh::describe),
        Request::WriteCompanion(question) => reply(question, mesh::write_companion),
        _ => Err(JsError::new("this question is not about a pair of shaders")),
    }
}

fn answer_models(request: &[u8]) -> Result<Vec<u8>, JsError> {
    match read(request) {
        Request::ReadMesh(question) => reply(question, mesh::read),
        Request::PackMesh(question) => reply(question, mesh::pack),
        _ => Err(JsError::new("this question is not about the file of a mesh")),
    }
}

fn answer_images(request: &[u8]) -> Result<Vec<u8>, JsError> {
    match read(request) {
        Request::DecodeImage(question) => reply(question, images::decode),
        _ => Err(JsError::new("this question is not about images")),
    }
}

fn answer_shadertoy(request: &[u8]) -> Result<Vec<u8>, JsError> {
    match read(request) {
        Request::Import(question) => reply(question, shadertoy::import),
        Request::MakeStandIn(question) => reply(question, shadertoy::make_stand_in),
        _ => Err(JsError::new("this question is not about an import or a stand-in")),
    }
}

fn read(request: &[u8]) -> Request {
    decode(request).expect("the app sends whole requests, and is of this release")
}

fn reply<Q: Question>(question: Encoded<Q>, answer: fn(&Q) -> Q::Answer) -> Result<Vec<u8>, JsError> {
    Ok(encode(&answer(&question.decode()?))?)
}
