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
  // Other schemes, such as the old side of a diff, have no folder for `load` to start from.
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "reckon" }));
  const client = new LanguageClient("reckon", server, { documentSelector });
  context.subscriptions.push(client);
  return client.start();
};
