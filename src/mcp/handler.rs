//! The strategy's tools and prompts, as MCP methods.

use std::sync::Arc;

use axum::http::request::Parts;
use futures::channel::mpsc;
use futures::{SinkExt, Stream};
use rmcp::model::*;
use rmcp::service::{RequestContext, serve_directly};
use rmcp::{ErrorData, RoleServer, ServerHandler};

use super::frame::Arguments;
use crate::player::{Player, Request, Source, render_prompt};
use crate::text::excerpt;

#[derive(Clone)]
pub struct Handler(pub Arc<Player>);

impl Handler {
    /// Serves one connection until `incoming` ends. It needs no `initialize`, so neither does a restart.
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
        let strategy = self.0.live().setup().strategy;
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
        let over_http = || context.extensions.get::<Parts>()?.extensions.get::<Arguments>();
        let lifted =
            context.extensions.get::<Arguments>().or_else(over_http).map(|arguments| arguments.value.clone());
        let arguments = lifted.unwrap_or_else(|| Arc::new(params.arguments.unwrap_or_default().into()));
        let (player, request) = (self.0.clone(), Request::new(&params.name, arguments));
        // A task of its own, so that the call is recorded even if the caller hangs up.
        let record = self.0.tasks().spawn(async move { player.answer(request).await }).await;
        let record = record.map_err(|error| ErrorData::internal_error(error.to_string(), None))?;
        let content = vec![ContentBlock::text(record.answer.clone())];
        Ok(if record.source == Source::Error {
            CallToolResult::error(content)
        } else {
            CallToolResult::success(content)
        }
        .into())
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListPromptsResult, ErrorData> {
        let strategy = self.0.live().setup().strategy;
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
        let (live, name) = (self.0.live(), excerpt(&params.name, 200));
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
