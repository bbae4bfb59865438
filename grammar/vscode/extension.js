const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/**
 * Starts `reckon lsp`, which stops when the extension does.
 * @param {import("vscode").ExtensionContext} context
 * @returns {Promise<void>}
 */
exports.activate = (context) => {
  const command = workspace.getConfiguration("reckon").get("path", "reckon");
  const server = { command, args: ["lsp"] };
  const client = new LanguageClient("reckon", server, { documentSelector: [{ language: "reckon" }] });
  context.subscriptions.push(client);
  return client.start();
};
