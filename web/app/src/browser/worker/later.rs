//! Questions that the first download may have to ask, but seldom does. Their encoders and decoders load on first use.

use super::{Asking, ask};
use triptych_parts::on_first_use;
use triptych_protocol::{Compare, Disassemble, Finishes, Inspect, Optimise, Question, Seek};

macro_rules! asked_on_first_use {
    ($($name:ident: $question:ty;)*) => {$(
        pub fn $name(question: $question) -> Asking<$question> {
            on_first_use! {
                in more;
                async fn $name(question: $question) -> Result<<$question as Question>::Answer, String> {
                    ask(question).await
                }
            }
            Box::pin(async move { $name(question).await.map_err(|why| why.to_string())? })
        }
    )*};
}

asked_on_first_use! {
    compare: Compare;
    disassemble: Disassemble;
    finishes: Finishes;
    inspect: Inspect;
    optimise: Optimise;
    seek: Seek;
}
