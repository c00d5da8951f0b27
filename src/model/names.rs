//! The models that jinro names. Providers retire models, so no other file of the program names one.

/// What a new user is offered, and what follows the default once an endpoint no longer has that.
pub const OFFERED_MODEL: &str = "gpt-6-luna";
/// What is asked when no model is named, for as long as it lasts.
pub const DEFAULT_MODEL: &str = "gpt-4.1-mini";
/// The names of the models that cache only up to a breakpoint: gpt-5.6 and all that follow it.
pub const CACHING_AT_BREAKPOINTS: &str = r"(?i)gpt-(?:5\.(?:[6-9]|[1-9][0-9])|[6-9]|[12][0-9])";
