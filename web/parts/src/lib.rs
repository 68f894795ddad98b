//! Code that is downloaded when it is first used.
//!
//! After linking, `split-wasm` moves everything that is reached only through the functions of a part, code and data,
//! into a file of that part's own. It follows function pointers and trait objects too. So a part may return those, and
//! they can then be called without waiting.

use std::fmt;

#[doc(hidden)]
pub use wasm_split_helpers as split;

/// A part could not be downloaded. The next call tries again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotLoaded;

impl fmt::Display for NotLoaded {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a part of Triptych could not be downloaded")
    }
}

impl std::error::Error for NotLoaded {}

impl From<split::SplitLoaderError> for NotLoaded {
    fn from(_: split::SplitLoaderError) -> NotLoaded {
        NotLoaded
    }
}

/// Puts functions in a part. Each loads the part before it runs, and so returns `Result<T, NotLoaded>` in place of `T`.
/// A function that borrows must give all its references one named lifetime.
///
/// ```text
/// on_first_use! {
///     in stored;
///     pub async fn open_link<'a>(link: &'a str) -> Result<Scene, OpenError> { link::open(link) }
/// }
/// ```
#[macro_export]
macro_rules! on_first_use {
    (
        in $part:ident;
        $(
            $(#[$attribute:meta])*
            $visibility:vis async fn $name:ident $(<$life:lifetime>)? ($($argument:ident: $type:ty),* $(,)?) -> $output:ty
            $body:block
        )*
    ) => {$(
        $(#[$attribute])*
        #[allow(clippy::needless_lifetimes, reason = "the boxed future has to name it")]
        $visibility async fn $name $(<$life>)? ($($argument: $type),*) -> Result<$output, $crate::NotLoaded> {
            // The library tells split functions apart by their names and places, so this one takes the caller's.
            #[$crate::split::wasm_split($part, fallible, wasm_split_path = $crate::split)]
            #[allow(clippy::type_complexity, reason = "nobody writes this type")]
            fn $name $(<$life>)? (
                $($argument: $type),*
            ) -> Result<std::pin::Pin<Box<dyn Future<Output = $output> $(+ $life)?>>, $crate::NotLoaded> {
                Ok(Box::pin(async move $body))
            }
            Ok($name($($argument),*).await?.await)
        }
    )*};
}
