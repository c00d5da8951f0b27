//! The strategy's tools and prompts, as MCP methods.

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::http::request::Parts;
use futures::channel::mpsc;
use futures::{SinkExt, Stream};
use rmcp::model::*;
use rmcp::service::{RequestContext, serve_directly};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use tokio_util::sync::CancellationToken;

use super::callers::{CallerAddress, Callers};
use super::frame::Arguments;
use crate::console;
use crate::player::{CallRecord, Player, Request, SOURCE_KEY, Source, render_prompt};
use crate::text::excerpt;

const PROGRESS_EVERY: Duration = Duration::from_secs(1);

/// One for each request over streamable HTTP, and one for each connection otherwise.
#[derive(Clone)]
pub struct Handler {
    pub player: Arc<Player>,
    pub callers: Arc<Callers>,
    pub address: CallerAddress,
    /// Cancelled when the caller has disconnected.
    pub left: CancellationToken,
    pub sends_progress: bool,
}

impl Handler {
    pub fn new(player: Arc<Player>) -> Handler {
        Handler {
            player,
            callers: Arc::default(),
            address: None,
            left: CancellationToken::new(),
            sends_progress: true,
        }
    }

    pub fn for_caller(&self, address: IpAddr) -> Handler {
        Handler { address: Some(address), left: CancellationToken::new(), ..self.clone() }
    }

    async fn answer(self, id: RequestId, mut request: Request) -> Arc<CallRecord> {
        let left = request.left.clone();
        let started = Instant::now();
        request.deadline = self.callers.begin(self.address, id, left.clone());
        let record = self.player.answer(request).await;
        if let Some(limit) = self.callers.end(self.address, &left, started.elapsed()) {
            let seconds = limit.as_secs_f64();
            console::say(tr!(
                "The caller keeps giving up after about {seconds:.0} s, so from now on it is answered sooner, by the fallback if need be. To keep this after a restart, set a `deadline:` under that in the strategy.",
                "相手は約 {seconds:.0} 秒で待つのをやめています。これからは、その前に答えます（間に合わなければ予備の答え）。起動し直しても続くようにするには、作戦の deadline: をこれより短くしてください。"
            ));
        }
        record
    }

    /// Serves one connection until `incoming` ends. No `initialize` is required, so a client can
    /// carry on after the server restarts.
    pub async fn connect(
        self,
        incoming: impl Stream<Item = ClientJsonRpcMessage> + Send + Unpin + 'static,
        outgoing: mpsc::Sender<String>,
    ) {
        let outgoing = outgoing.with(|message: ServerJsonRpcMessage| {
            std::future::ready(Ok::<_, mpsc::SendError>(serde_json::to_string(&message).unwrap_or_default()))
        });
        let _ = serve_directly(self, (outgoing, incoming), None).waiting().await;
    }
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().enable_prompts().build())
            .with_server_info(Implementation::new(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let strategy = self.player.live().setup().strategy;
        let tools = strategy
            .tools
            .iter()
            .map(|(name, tool)| Tool::new(name.clone(), tool.description.clone(), tool.input_schema.clone()));
        Ok(ListToolsResult::with_all_items(tools.collect()))
    }

    async fn call_tool(
        &self,
        params: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let over_http = context.extensions.get::<Parts>().map(|parts| &parts.extensions);
        let lifted = context.extensions.get::<Arguments>().or_else(|| over_http?.get());
        let arguments = lifted
            .map_or_else(|| Arc::new(params.arguments.unwrap_or_default().into()), |it| it.value.clone());
        let handler = over_http.and_then(|extensions| extensions.get::<Handler>()).unwrap_or(self);
        let left = handler.left.child_token();
        let request = Request { left: left.clone(), ..Request::new(&params.name, arguments) };
        // A task of its own, so that the call is recorded even if the caller hangs up.
        let mut answering = self.player.tasks().spawn(handler.clone().answer(context.id.clone(), request));
        let record = tokio::select! {
            record = &mut answering => record,
            never = report_progress(&context), if handler.sends_progress => match never {},
            () = context.ct.cancelled() => {
                left.cancel();
                answering.await
            }
        };
        let record = record.map_err(|error| ErrorData::internal_error(error.to_string(), None))?;
        let setup = self.player.live().setup();
        if record.source == Source::Error && !setup.strategy.tools.contains_key(&*params.name) {
            return Err(ErrorData::invalid_params(record.answer.clone(), None));
        }
        let content = vec![ContentBlock::text(record.sent.as_ref().unwrap_or(&record.answer).clone())];
        let mut result = match record.source {
            Source::Error => CallToolResult::error(content),
            _ => CallToolResult::success(content),
        };
        if context.meta.contains_key(SOURCE_KEY) {
            let cause = record.cause.clone().map(|cause| setup.settings.scrub(cause));
            let told = serde_json::json!({"source": record.source, "cause": cause});
            result.meta.get_or_insert_default().insert(SOURCE_KEY.to_owned(), told);
        }
        Ok(result.into())
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListPromptsResult, ErrorData> {
        let strategy = self.player.live().setup().strategy;
        let prompts = strategy.prompts.iter().map(|(name, prompt)| {
            let arguments = prompt
                .arguments
                .iter()
                .map(|(name, about)| PromptArgument::new(name).with_description(about));
            Prompt::new(name, Some(&prompt.description), Some(arguments.collect()))
        });
        Ok(ListPromptsResult::with_all_items(prompts.collect()))
    }

    async fn get_prompt(
        &self,
        params: GetPromptRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<GetPromptResponse, ErrorData> {
        let live = self.player.live();
        let name = excerpt(&params.name, 200);
        let text = render_prompt(
            &**live.game(),
            &live.setup().strategy,
            &name,
            params.arguments.unwrap_or_default(),
        );
        let text = text.map_err(|message| ErrorData::invalid_params(message, None))?;
        Ok(GetPromptResult::new(vec![PromptMessage::new_text(Role::User, text)]).into())
    }
}

/// Sends progress notifications if the caller asked for them, since each may restart its time limit.
async fn report_progress(context: &RequestContext<RoleServer>) -> Infallible {
    if let Some(token) = context.meta.get_progress_token() {
        for tick in 1..u32::MAX {
            tokio::time::sleep(PROGRESS_EVERY).await;
            let _ = context
                .peer
                .notify_progress(ProgressNotificationParam::new(token.clone(), tick.into()))
                .await;
        }
    }
    std::future::pending().await
}
