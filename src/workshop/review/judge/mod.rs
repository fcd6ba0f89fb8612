pub mod answer;
pub mod evidence;
pub mod findings;
pub mod kind;
pub mod limits;
pub mod question;
