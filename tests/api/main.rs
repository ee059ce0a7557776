//! Requests and replies, as the JSON that every front end sees.

#![cfg(feature = "api")]

mod files;
mod packed;
mod referee;
mod searches;

use std::sync::atomic::AtomicBool;

use serde_json::{Value, json};
use wuzi::api::{Api, ApiEvent, ApiRequest};
use wuzi::engine::Settings;

fn api() -> Api {
    Api::new(Settings { hash_bytes: 1 << 20, seed: Some(1), ..Settings::default() })
}

fn merged(mut fields: Value, more: Value) -> Value {
    fields.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    fields
}

/// A freestyle game on an empty 15x15 board, but for `changes`.
fn game(changes: Value) -> Value {
    let empty = json!({
        "rule": "freestyle", "size": "15", "black": "", "white": "", "walls": "",
        "first": "black", "moves": "", "swap2": null,
    });
    merged(empty, changes)
}

/// The last event of the request that `action`, `game` and `rest` make up.
fn ask(action: &str, game: &Value, rest: Value) -> Value {
    let request = merged(merged(json!({ "action": action }), game.clone()), rest);
    let answer = |request| api().answer(&request, &AtomicBool::new(false), &mut |_| {});
    json!(ApiEvent::from(ApiRequest::from_json(request).and_then(answer)))
}
