//! The kinds of task check. Each is written as a mapping whose key for the kind holds the subjects.

mod angle;
mod around;
mod clear;
mod colour;
mod count;
mod curved;
mod direction;
mod form;
mod hollow;
mod inside;
mod kind;
mod level;
mod looks;
mod material;
mod position;
mod shows;
mod size;
mod support;
mod tapers;
mod text;
mod through;
mod touches;

pub use kind::Kind;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

type Reader = fn(Value) -> serde_json::Result<Box<dyn Kind>>;

fn reader<K: Kind + DeserializeOwned + 'static>(fields: Value) -> serde_json::Result<Box<dyn Kind>> {
    Ok(Box::new(serde_json::from_value::<K>(fields)?))
}

const KINDS: [(&str, Reader); 23] = [
    ("angle", reader::<angle::Angle>),
    ("around", reader::<around::Around>),
    ("clear", reader::<clear::Clear>),
    ("colour", reader::<colour::Colour>),
    ("count", reader::<count::Count>),
    ("curved", reader::<curved::Curved>),
    ("direction", reader::<direction::Direction>),
    ("form", reader::<form::Form>),
    ("hangs-on", reader::<support::HangsOn>),
    ("hollow", reader::<hollow::Hollow>),
    ("inside", reader::<inside::Inside>),
    ("leans-on", reader::<support::LeansOn>),
    ("level", reader::<level::Level>),
    ("looks", reader::<looks::Looks>),
    ("material", reader::<material::Finish>),
    ("position", reader::<position::Position>),
    ("rests-on", reader::<support::RestsOn>),
    ("shows", reader::<shows::Shows>),
    ("size", reader::<size::Size>),
    ("tapers", reader::<tapers::Tapers>),
    ("text", reader::<text::Text>),
    ("through", reader::<through::Through>),
    ("touches", reader::<touches::Touches>),
];

pub fn read(fields: Map<String, Value>) -> Result<Box<dyn Kind>, String> {
    let unknown = || format!("it needs one of the keys ask, {}", KINDS.map(|(name, _)| name).join(", "));
    let (_, read) = KINDS.iter().find(|(name, _)| fields.contains_key(*name)).ok_or_else(unknown)?;
    let kind = read(Value::Object(fields)).map_err(|error| error.to_string())?;
    kind.validate().map(|()| kind)
}
