//! Messages to and from the client.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::{iter, thread};

use lsp_server::{ErrorCode, Message};
use lsp_types::{DidChangeTextDocumentNotification, Notification as _};
use serde_json::json;

pub(crate) struct Transport<W> {
    /// A thread reads ahead, so that the server can see what is waiting.
    incoming: Receiver<io::Result<Message>>,
    next: Option<io::Result<Message>>,
    output: W,
}

impl<W: Write> Transport<W> {
    pub(crate) fn new(input: impl Read + Send + 'static, output: W) -> Self {
        let (sender, incoming) = mpsc::channel();
        thread::spawn(move || {
            let mut input = BufReader::new(input);
            iter::from_fn(|| Message::read(&mut input).transpose())
                .try_for_each(|message| sender.send(message).map_err(drop))
        });
        Self { incoming, next: None, output }
    }

    /// Waits for a message, unless the input has ended. What is no message is answered here.
    pub(crate) fn receive(&mut self) -> io::Result<Option<Message>> {
        loop {
            match self.next.take().or_else(|| self.incoming.recv().ok()) {
                Some(Err(error)) if error.kind() == ErrorKind::InvalidData => {
                    self.reject(&error)?
                }
                other => return other.transpose(),
            }
        }
    }

    pub(crate) fn is_edit_waiting(&mut self) -> bool {
        self.next = self.next.take().or_else(|| self.incoming.try_recv().ok());
        let edit = DidChangeTextDocumentNotification::METHOD.as_str();
        matches!(&self.next, Some(Ok(Message::Notification(note))) if note.method == edit)
    }

    pub(crate) fn send(&mut self, message: impl Into<Message>) -> io::Result<()> {
        message.into().write(&mut self.output)
    }

    /// This answer has a null for its id, which a [`Message`] cannot hold.
    fn reject(&mut self, cause: &io::Error) -> io::Result<()> {
        let error = json!({ "code": ErrorCode::ParseError as i32, "message": cause.to_string() });
        let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
        write!(self.output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        self.output.flush()
    }
}
