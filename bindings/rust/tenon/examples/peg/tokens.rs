//! Peg's words.

use tenon::Location;

/// The text is empty at the end of the input.
#[derive(Clone, Default)]
pub struct Token {
    pub text: String,
    pub at: Location,
}

pub struct Tokens {
    pub current: Token,
    /// What follows it, backwards.
    rest: Vec<char>,
    at: Location,
}

impl Tokens {
    pub fn new(at: Location) -> Tokens {
        Tokens { current: Token::default(), rest: Vec::new(), at }
    }

    /// Skips what is left, and goes on in `text`. Some editors put a byte-order mark first.
    pub fn read(&mut self, text: &str) {
        self.skip_while(|_| true);
        self.rest = text.trim_start_matches('\u{feff}').chars().rev().collect();
        self.take();
    }

    /// Returns the current token, and moves to the next.
    pub fn take(&mut self) -> Token {
        self.skip_while(char::is_whitespace);
        while self.rest.last() == Some(&'#') {
            self.skip_while(|letter| letter != '\n');
            self.skip_while(char::is_whitespace);
        }
        let at = self.at;
        let joiner = if self.rest.last().is_some_and(char::is_ascii_digit) { '.' } else { '_' };
        let mut text = self.skip_while(|c| c.is_alphanumeric() || c == joiner || !c.is_ascii());
        if text.is_empty() {
            text.extend(self.skip_if(|_| true));
            let may_be_pair = matches!(&*text, "=" | "!" | "<" | ">");
            text.extend(self.skip_if(|letter| may_be_pair && letter == '='));
        }
        std::mem::replace(&mut self.current, Token { text, at })
    }

    pub fn is(&self, text: &str) -> bool {
        self.current.text == text
    }

    pub fn accept(&mut self, text: &str) -> bool {
        self.is(text).then(|| self.take()).is_some()
    }

    fn skip_if(&mut self, is_wanted: impl Fn(char) -> bool) -> Option<char> {
        let letter = self.rest.pop_if(|letter| is_wanted(*letter))?;
        self.at.column += 1;
        if letter == '\n' {
            (self.at.line, self.at.column) = (self.at.line + 1, 1);
        }
        Some(letter)
    }

    fn skip_while(&mut self, is_wanted: impl Fn(char) -> bool) -> String {
        std::iter::from_fn(|| self.skip_if(&is_wanted)).collect()
    }
}
