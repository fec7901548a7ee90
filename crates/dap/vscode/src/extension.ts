// Starts `pmd85` for VS Code: as the language server, as the debug adapter, and in tasks.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

/** The name of the language, the debugger, the tasks and the settings. */
const NAME = "pmd85";
const MANIFEST = "build/project.ron";
const TASK_GROUPS = {
  build: vscode.TaskGroup.Build,
  check: vscode.TaskGroup.Build,
  test: vscode.TaskGroup.Test,
};

interface TaskDefinition extends vscode.TaskDefinition {
  command: string;
  args?: string[];
}

let server: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const files = vscode.workspace.createFileSystemWatcher("**/*");
  context.subscriptions.push(
    files,
    vscode.debug.registerDebugConfigurationProvider(NAME, { resolveDebugConfiguration }),
    vscode.debug.registerDebugAdapterDescriptorFactory(NAME, { createDebugAdapterDescriptor }),
    vscode.tasks.registerTaskProvider(NAME, { provideTasks, resolveTask }),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration(NAME)) {
        await startServer(files);
      }
    }),
  );
  await startServer(files);
}

export async function deactivate(): Promise<void> {
  if (server?.isRunning()) {
    await server.stop();
  }
}

function command(): string {
  return vscode.workspace.getConfiguration(NAME).get("path", NAME);
}

/** Tells the user if the command is missing. A debug session would just end without a word. */
function findsCommand(): boolean {
  const { error } = spawnSync(command(), ["--version"]);
  if (error) {
    vscode.window.showErrorMessage(`Cannot start "${command()}". Install it, or set pmd85.path.`);
  }
  return !error;
}

/** `files` tells it of a manifest or an asset that has been saved. */
async function startServer(files: vscode.FileSystemWatcher): Promise<void> {
  await deactivate();
  if (!findsCommand()) {
    return;
  }
  const settings = vscode.workspace.getConfiguration(NAME);
  server = new LanguageClient(
    NAME,
    "PMD 85",
    { command: command(), args: ["lsp"] },
    {
      documentSelector: [{ scheme: "file", language: NAME }],
      synchronize: { fileEvents: files },
      initializationOptions: { dialect: settings.get("dialect"), include: settings.get("include") },
    },
  );
  await server.start();
}

/** With no launch.json, F5 debugs the project around the open file, or else that file. */
function resolveDebugConfiguration(
  folder: vscode.WorkspaceFolder | undefined,
  configuration: vscode.DebugConfiguration,
): vscode.DebugConfiguration | undefined {
  if (!findsCommand()) {
    return undefined;
  }
  const cwd = folder?.uri.fsPath;
  if (configuration.request) {
    return { cwd, ...configuration };
  }
  const file = vscode.window.activeTextEditor?.document.uri.fsPath;
  const project = (file && projectAround(dirname(file))) || (cwd && projectAround(cwd));
  const subject = project ? { project } : { program: file };
  return { ...configuration, type: NAME, request: "launch", name: "PMD 85", cwd, ...subject };
}

function projectAround(folder: string): string | undefined {
  if (existsSync(join(folder, MANIFEST))) {
    return folder;
  }
  return dirname(folder) === folder ? undefined : projectAround(dirname(folder));
}

function createDebugAdapterDescriptor(session: vscode.DebugSession): vscode.DebugAdapterExecutable {
  const cwd = session.workspaceFolder?.uri.fsPath;
  return new vscode.DebugAdapterExecutable(command(), ["dap"], { cwd });
}

function provideTasks(): vscode.Task[] {
  const folders = vscode.workspace.workspaceFolders ?? [];
  return folders
    .filter((folder) => existsSync(join(folder.uri.fsPath, MANIFEST)))
    .flatMap((folder) =>
      Object.entries(TASK_GROUPS).map(([verb, group]) =>
        Object.assign(task({ type: NAME, command: verb }, folder), { group }),
      ),
    );
}

function resolveTask({ definition, scope }: vscode.Task): vscode.Task {
  return task(definition as TaskDefinition, scope ?? vscode.TaskScope.Workspace);
}

function task(
  definition: TaskDefinition,
  scope: vscode.WorkspaceFolder | vscode.TaskScope,
): vscode.Task {
  const words = [definition.command, ...(definition.args ?? [])];
  const execution = new vscode.ProcessExecution(command(), words);
  return new vscode.Task(definition, scope, words.join(" "), NAME, execution, `$${NAME}`);
}
