//! The views for comparing annotators. Their files are only read: what is settled goes into a third.

mod conditions;
mod discourse;
mod overview;
mod place;

pub use conditions::Request as ConditionsRequest;
pub use discourse::Request as DiscourseRequest;
