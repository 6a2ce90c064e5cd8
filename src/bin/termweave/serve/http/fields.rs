//! The fields of a request, whether they come as JSON, as a form, in parts or in the query.

use axum::Form;
use axum::body::{Body, Bytes};
use axum::extract::{DefaultBodyLimit, FromRequest, FromRequestParts, Multipart, Request};
use axum::http::header::CONTENT_TYPE;
use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use serde_json::{Map, Value};

use super::access;
use crate::serve::failure::{Failure, Outcome, require};
use crate::serve::languages;

const FORM: &str = "application/x-www-form-urlencoded";

#[derive(Clone)]
pub struct Upload {
    pub name: String,
    pub bytes: Bytes,
}

/// Reading a field takes it out, so that those which no handler knows are left.
#[derive(Clone, Default)]
pub struct Fields {
    values: Map<String, Value>,
    pub file: Option<Upload>,
}

impl<S: Sync> FromRequestParts<S> for Fields {
    type Rejection = Failure;

    async fn from_request_parts(head: &mut Parts, _: &S) -> Outcome<Self> {
        head.extensions.remove().ok_or_else(Failure::fault)
    }
}

impl From<Map<String, Value>> for Fields {
    fn from(values: Map<String, Value>) -> Self {
        Self { values, ..Self::default() }
    }
}

impl Fields {
    pub async fn parse(head: &Parts, body: Bytes) -> Outcome<Self> {
        let content_type = access::text(&head.headers, CONTENT_TYPE.as_str()).unwrap_or(FORM);
        let media = content_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase();
        let mut fields = Self::default();
        match &*media {
            _ if body.is_empty() => {}
            // `curl --data` calls everything a form.
            FORM if !body.starts_with(b"{") => fields.add_form(body).await?,
            FORM | "application/json" => fields = parse_json(&body)?.into(),
            "multipart/form-data" => fields.add_parts(request_of(content_type, body)?).await?,
            _ => {
                let message = format!("the body is `{media:.80}`; send JSON or a form");
                return Err(Failure::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, message));
            }
        }
        if let Some(query) = head.uri.query() {
            fields.add_form(query.to_owned().into()).await?;
        }
        Ok(fields)
    }

    async fn add_form(&mut self, encoded: Bytes) -> Outcome<()> {
        let form = Form::<Vec<(String, String)>>::from_request(request_of(FORM, encoded.clone())?, &()).await;
        // The decoder writes U+FFFD for what is not UTF-8.
        let sent = str::from_utf8(&encoded).map(str::to_ascii_uppercase);
        let may_have_mark = sent.is_ok_and(|sent| sent.contains("%EF%BF%BD") || sent.contains('\u{FFFD}'));
        for (name, value) in form.map_err(|cause| Failure::bad_request(cause.body_text()))?.0 {
            require!(may_have_mark || !value.contains('\u{FFFD}'), "`{name:.40}` is not UTF-8");
            self.add(name, value);
        }
        Ok(())
    }

    async fn add_parts(&mut self, request: Request) -> Outcome<()> {
        let parts = Multipart::from_request(request, &()).await;
        let mut parts = parts.map_err(|cause| Failure::bad_request(cause.body_text()))?;
        let malformed =
            |cause: axum::extract::multipart::MultipartError| Failure::bad_request(cause.body_text());
        while let Some(part) = parts.next_field().await.map_err(malformed)? {
            let [name, file_name] =
                [part.name(), part.file_name()].map(|name| name.unwrap_or_default().to_owned());
            let bytes = part.bytes().await.map_err(malformed)?;
            if name == "file" {
                require!(self.file.replace(Upload { name: file_name, bytes }).is_none(), "send one `file`");
            } else {
                let not_utf8 = |_| Failure::bad_request(format!("`{name:.40}` is not UTF-8"));
                let value = String::from_utf8(bytes.into()).map_err(not_utf8)?;
                self.add(name, value);
            }
        }
        Ok(())
    }

    /// A name that comes again makes a list.
    fn add(&mut self, name: String, value: String) {
        match self.values.entry(name.trim_end_matches("[]")).or_insert(Value::Null) {
            Value::Array(list) => list.push(value.into()),
            empty @ Value::Null => *empty = value.into(),
            first => *first = vec![first.take(), value.into()].into(),
        }
    }

    pub fn value(&mut self, name: &str) -> Option<Value> {
        self.values.remove(name).filter(|value| !value.is_null())
    }

    pub fn text(&mut self, name: &str) -> Outcome<Option<String>> {
        self.value(name).map(|value| string(value).ok_or_else(|| must_be(name, "one string"))).transpose()
    }

    pub fn required(&mut self, name: &str) -> Outcome<String> {
        self.text(name)?.ok_or_else(|| missing(name))
    }

    /// Clients send a blank for a setting that their user has left open.
    pub fn setting(&mut self, name: &str) -> Outcome<Option<String>> {
        Ok(self.text(name)?.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty()))
    }

    pub fn language(&mut self, name: &str) -> Outcome<Option<String>> {
        self.setting(name)?.map(|given| languages::tag(name, &given)).transpose()
    }

    pub fn required_language(&mut self, name: &str) -> Outcome<String> {
        self.language(name)?.ok_or_else(|| missing(name))
    }

    /// What the field's value stands for among `choices`. Flags and numbers are chosen by their spelling.
    pub fn choice<T: Copy>(&mut self, name: &str, choices: &[(&str, T)]) -> Outcome<Option<T>> {
        let Some(given) = self.spelling(name) else { return Ok(None) };
        let chosen = choices.iter().find(|(own, _)| own.eq_ignore_ascii_case(&given));
        let names = || Vec::from_iter(choices.iter().map(|(own, _)| *own)).join(", ");
        chosen.map(|&(_, value)| Some(value)).ok_or_else(|| must_be(name, &format!("one of {}", names())))
    }

    pub fn flag(&mut self, name: &str) -> Outcome<Option<bool>> {
        self.choice(name, &[("true", true), ("false", false), ("1", true), ("0", false)])
    }

    pub fn number(&mut self, name: &str, most: usize) -> Outcome<Option<usize>> {
        let parse = |given: String| given.parse().ok().filter(|&number| number <= most);
        let wrong = || must_be(name, &format!("a whole number from 0 to {most}"));
        self.spelling(name).map(|given| parse(given).ok_or_else(wrong)).transpose()
    }

    fn spelling(&mut self, name: &str) -> Option<String> {
        let value = self.value(name)?;
        let spelling = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned());
        Some(spelling).filter(|spelling| !spelling.is_empty())
    }

    /// One string or several.
    pub fn texts(&mut self, name: &str) -> Outcome<Vec<String>> {
        let values = match self.value(name) {
            Some(Value::Array(values)) => values,
            one => Vec::from_iter(one),
        };
        values.into_iter().map(|value| string(value).ok_or_else(|| must_be(name, "strings"))).collect()
    }

    /// A list in which commas part items too.
    pub fn names(&mut self, name: &str) -> Outcome<Vec<String>> {
        let texts = self.texts(name)?;
        let items = texts.iter().flat_map(|text| text.split(',')).map(str::trim);
        Ok(items.filter(|item| !item.is_empty()).map(str::to_owned).collect())
    }

    pub fn is_list(&self, name: &str) -> bool {
        self.values.get(name).is_some_and(Value::is_array)
    }

    /// A list of objects. A form spells their fields as `name[0].field`.
    pub fn objects(&mut self, name: &str, most: usize) -> Outcome<Vec<Self>> {
        let object = |value| match value {
            Value::Object(values) => Ok(Self::from(values)),
            _ => Err(must_be(name, "a list of objects")),
        };
        let objects = match self.value(name) {
            Some(Value::Array(values)) => values.into_iter().map(object).collect::<Outcome<_>>()?,
            Some(_) => return Err(must_be(name, "a list of objects")),
            None => {
                Vec::from_iter((0..=most).map_while(|nth| self.take_prefixed(&format!("{name}[{nth}]."))))
            }
        };
        require!(objects.len() <= most, "`{name}` has more than {most} items");
        Ok(objects)
    }

    fn take_prefixed(&mut self, prefix: &str) -> Option<Self> {
        let names = Vec::from_iter(self.values.keys().filter(|name| name.starts_with(prefix)).cloned());
        let taken =
            names.iter().filter_map(|name| Some((name[prefix.len()..].to_owned(), self.value(name)?)));
        Some(Map::from_iter(taken)).filter(|values| !values.is_empty()).map(Self::from)
    }

    pub fn into_json(self) -> Value {
        self.values.into()
    }

    /// Fails if a field has not been read, since its sender expects it to have an effect.
    pub fn finish(self) -> Outcome<()> {
        let is_open =
            |value: &Value| value.is_null() || value == "" || value.as_array().is_some_and(Vec::is_empty);
        let unread = self.values.iter().find(|(_, value)| !is_open(value)).map(|(name, _)| &**name);
        match unread.or(self.file.map(|_| "file")) {
            Some(name) => Err(Failure::bad_request(format!("termweave does not support `{name:.40}` here"))),
            None => Ok(()),
        }
    }
}

pub fn missing(name: &str) -> Failure {
    Failure::bad_request(format!("`{name}` is missing"))
}

fn must_be(name: &str, what: &str) -> Failure {
    Failure::bad_request(format!("`{name}` must be {what}"))
}

fn string(value: Value) -> Option<String> {
    if let Value::String(text) = value { Some(text) } else { None }
}

fn parse_json(body: &[u8]) -> Outcome<Map<String, Value>> {
    serde_json::from_slice(body.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(body))
        .map_err(|cause| Failure::bad_request(format!("the body is no JSON object in UTF-8: {cause}")))
}

/// What axum's readers take. The body has been limited already.
fn request_of(content_type: &str, body: Bytes) -> Outcome<Request> {
    let request = Request::builder().method(Method::POST).header(CONTENT_TYPE, content_type);
    let mut request = request.body(Body::from(body)).map_err(Failure::bad_request)?;
    DefaultBodyLimit::disable().apply(&mut request);
    Ok(request)
}
