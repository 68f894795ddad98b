//! Which part answers each question that the first download leaves.

use triptych_parts::{NotLoaded, on_first_use};
use triptych_protocol::Request;
use wasm_bindgen::JsError;

pub type Answerer = fn(&[u8]) -> Result<Vec<u8>, JsError>;

macro_rules! parts {
    ($($questions:pat $(if $guard:expr)? => $answerer:ident in $part:ident,)*) => {
        pub async fn load_part_for(request: &[u8]) -> Result<Answerer, NotLoaded> {
            match crate::read(request) {
                $($questions $(if $guard)? => {
                    on_first_use! {
                        in $part;
                        async fn $part() -> Answerer { crate::$answerer as Answerer }
                    }
                    $part().await
                })*
            }
        }
    };
}

fn is_about_kernel(request: &Request) -> bool {
    use Request::*;
    match request {
        Lower(question) => question.decode().is_ok_and(|question| question.is_kernel),
        CheckInputs(question) => question.decode().is_ok_and(|question| triptych_interp::is_kernel(&question.words)),
        OutlineKernel(_) | CheckKernel(_) | TraceInvocation(_) | SeekInvocation(_) | FindStep(_) => true,
        request => matches!(request, Tabulate(_) | SaveMember(_)),
    }
}

parts! {
    Request::Complete(_) | Request::Explain(_) | Request::ListOverloads(_) | Request::FindDefinition(_)
        | Request::ListIncludes(_) | Request::FindShaders(_) => answer_assist in assist,
    Request::DecodeImage(_) => answer_images in images,
    Request::Import(_) | Request::MakeStandIn(_) => answer_shadertoy in shadertoy,
    Request::ReadMesh(_) | Request::PackMesh(_) => answer_models in models,
    question if crate::mesh::is_about_pair(&question) => answer_meshes in meshes,
    Request::Compile(_) | Request::Optimise(_) | Request::Paint(_) | Request::Count(_) | Request::Reduce(_)
        => answer_tools in tools,
    request if is_about_kernel(&request) => answer_kernel in kernels,
    _ => answer_analysis in analysis,
}
