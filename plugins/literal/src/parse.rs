//! One parser for JSON and Python literals. Numbers keep their digits.

use serde_json::Value as Json;

const DEEPEST: usize = 100;

pub(crate) enum Node {
    Null,
    Boolean(bool),
    /// In JSON's form.
    Number(String),
    Text(String),
    /// A list, a tuple or a set.
    List(Vec<Node>),
    Map(Vec<(String, Node)>),
}

impl Node {
    pub(crate) fn to_json(&self) -> String {
        let quoted = |text: &str| Json::from(text).to_string();
        match self {
            Self::Null => "null".to_owned(),
            Self::Boolean(flag) => flag.to_string(),
            Self::Number(digits) => digits.clone(),
            Self::Text(text) => quoted(text),
            Self::List(items) => {
                format!("[{}]", items.iter().map(Self::to_json).collect::<Vec<_>>().join(","))
            }
            Self::Map(entries) => {
                let entries =
                    entries.iter().map(|(key, value)| format!("{}:{}", quoted(key), value.to_json()));
                format!("{{{}}}", entries.collect::<Vec<_>>().join(","))
            }
        }
    }

    pub(crate) fn into_text(self) -> String {
        if let Self::Text(text) = self { text } else { self.to_json() }
    }
}

pub(crate) fn whole(text: &str) -> Option<Node> {
    let mut parser = Parser { rest: text };
    parser.value(0).filter(|_| parser.rest.trim().is_empty())
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn eat(&mut self, mark: char) -> bool {
        self.rest.trim_start().strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn next(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn value(&mut self, depth: usize) -> Option<Node> {
        if depth > DEEPEST {
            return None;
        }
        for (open, close) in [('[', ']'), ('(', ')'), ('{', '}')] {
            if self.eat(open) {
                return self.collection(close, depth + 1);
            }
        }
        self.rest = self.rest.trim_start();
        let word = self.rest.split(|it: char| !it.is_ascii_alphanumeric() && !"+-.".contains(it)).next()?;
        self.rest = &self.rest[word.len()..];
        match word {
            "" | "u" | "b" => self.string().map(Node::Text),
            // JSON has no NaN, and pandas writes it for a missing value.
            "null" | "None" | "nan" | "NaN" => Some(Node::Null),
            "true" | "True" => Some(Node::Boolean(true)),
            "false" | "False" => Some(Node::Boolean(false)),
            "set" => (self.eat('(') && self.eat(')')).then_some(Node::List(Vec::new())),
            _ => number(word).map(Node::Number),
        }
    }

    fn collection(&mut self, close: char, depth: usize) -> Option<Node> {
        let (mut items, mut entries) = (Vec::new(), Vec::new());
        while !self.eat(close) {
            let item = self.value(depth)?;
            if close == '}' && self.eat(':') {
                entries.push((item.into_text(), self.value(depth)?));
            } else {
                items.push(item);
            }
            if !self.eat(',') && !self.rest.trim_start().starts_with(close) {
                return None;
            }
        }
        match (items.is_empty(), entries.is_empty()) {
            (true, _) if close == '}' => Some(Node::Map(entries)),
            (_, true) => Some(Node::List(items)),
            _ => None,
        }
    }

    fn string(&mut self) -> Option<String> {
        let quote = self.next().filter(|mark| matches!(mark, '"' | '\''))?;
        let mut text = String::new();
        loop {
            match self.next()? {
                '\\' => self.escape(&mut text)?,
                closing if closing == quote => return Some(text),
                plain => text.push(plain),
            }
        }
    }

    fn escape(&mut self, text: &mut String) -> Option<()> {
        let meant = match self.next()? {
            'n' => '\n',
            't' => '\t',
            'r' => '\r',
            'b' => '\u{8}',
            'f' => '\u{C}',
            'x' => char::from_u32(self.hex(2)?)?,
            'U' => char::from_u32(self.hex(8)?)?,
            'u' => self.utf16()?,
            same @ ('\\' | '/' | '"' | '\'') => same,
            // Python keeps an escape that it does not know.
            other => {
                text.push('\\');
                other
            }
        };
        text.push(meant);
        Some(())
    }

    fn utf16(&mut self) -> Option<char> {
        let first = self.hex(4)?;
        char::from_u32(first).or_else(|| {
            self.rest = self.rest.strip_prefix("\\u")?;
            char::decode_utf16([first as u16, self.hex(4)? as u16]).next()?.ok()
        })
    }

    fn hex(&mut self, length: usize) -> Option<u32> {
        (0..length).try_fold(0, |code, _| Some(code << 4 | self.next()?.to_digit(16)?))
    }
}

/// Python also writes `+1`, `.5`, `5.` and `5L`.
fn number(word: &str) -> Option<String> {
    let word = word.strip_suffix('L').unwrap_or(word);
    word.parse::<f64>().ok().filter(|number| number.is_finite())?;
    let sign = if word.starts_with('-') { "-" } else { "" };
    let unsigned = word.trim_start_matches(['+', '-']);
    let (digits, exponent) = unsigned.split_at(unsigned.find(['e', 'E']).unwrap_or(unsigned.len()));
    // `007` is a code, and a literal in neither language.
    if matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        return None;
    }
    let zero_if = |is_needed| if is_needed { "0" } else { "" };
    Some([sign, zero_if(digits.starts_with('.')), digits, zero_if(digits.ends_with('.')), exponent].concat())
}
