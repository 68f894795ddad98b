//! Answers the page's questions, away from its thread, so that no shader can freeze it. It knows no DOM and no GPU.
//!
//! It is linked as four wasm files, in `bin`, so that the first picture does not wait for the interpreter, the image
//! decoder, or the imports and stand-ins.

mod assist;
mod compare;
mod compile;
mod images;
mod interpret;
mod listing;
mod lower;
mod paint;
mod places;
mod reflect;
mod shadertoy;

use triptych_protocol::{Question, Request, decode, encode};
use wasm_bindgen::JsError;

/// A panic's message reaches the page, which replaces the worker and offers a report.
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// Answers what needs the compiler or leads to the picture. `None` leaves the question to another part.
pub fn answer_essential(request: &[u8]) -> Result<Option<Vec<u8>>, JsError> {
    let answer = match read(request) {
        Request::Compile(question) => match compile::compile(&question) {
            Some(compiled) => Ok(encode(&compiled)?),
            None => return Ok(None),
        },
        Request::Complete(question) => reply(question, assist::complete),
        Request::Explain(question) => reply(question, assist::explain),
        Request::ListOverloads(question) => reply(question, assist::list_overloads),
        Request::FindDefinition(question) => reply(question, assist::find_definition),
        Request::ListInputs(question) => reply(question, reflect::controls),
        Request::CheckInputs(question) => reply(question, reflect::misfits),
        Request::Lower(question) => reply(question, lower::lower),
        _ => return Ok(None),
    };
    answer.map(Some)
}

pub fn answer_analysis(request: &[u8]) -> Result<Vec<u8>, JsError> {
    match read(request) {
        Request::Compile(question) => reply(question, compile::assemble),
        Request::Reflect(question) => reply(question, reflect::tables),
        Request::Describe(question) => reply(question, listing::describe),
        Request::Disassemble(question) => reply(question, listing::disassemble),
        Request::Compare(question) => reply(question, compare::compare),
        Request::Inspect(question) => reply(question, interpret::inspect),
        Request::Seek(question) => reply(question, interpret::seek),
        Request::Finishes(question) => reply(question, interpret::finishes),
        Request::Paint(question) => reply(question, paint::paint),
        _ => Err(JsError::new("no part of the worker answers this question")),
    }
}

/// The name of the part that answers a question which [`answer_essential`] leaves.
pub fn part_for(request: &[u8]) -> &'static str {
    match decode(request) {
        Ok(Request::DecodeImage(_)) => "images",
        Ok(Request::Import(_) | Request::MakeStandIn(_)) => "shadertoy",
        _ => "analysis",
    }
}

pub fn answer_images(request: &[u8]) -> Result<Vec<u8>, JsError> {
    match decode(request)? {
        Request::DecodeImage(question) => reply(question, images::decode),
        _ => Err(JsError::new("this question is not about images")),
    }
}

pub fn answer_shadertoy(request: &[u8]) -> Result<Vec<u8>, JsError> {
    match read(request) {
        Request::Import(question) => reply(question, shadertoy::import),
        Request::MakeStandIn(question) => reply(question, shadertoy::make_stand_in),
        _ => Err(JsError::new("this question is not about an import or a stand-in")),
    }
}

fn read(request: &[u8]) -> Request {
    decode(request).expect("the app sends whole requests, and is of this release")
}

fn reply<Q: Question>(question: Q, answer: fn(&Q) -> Q::Answer) -> Result<Vec<u8>, JsError> {
    Ok(encode(&answer(&question))?)
}
