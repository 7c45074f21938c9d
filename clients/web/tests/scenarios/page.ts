// What the browser tests call in their page.
import { load } from "motorpool";
import * as driving from "./drive.js";
import { Replay } from "./session.js";

const motorpool = await load();
const session = await (await fetch("/session")).arrayBuffer();

export const scenarios = { motorpool, ...driving, replay: new Replay(motorpool, new Uint8Array(session)) };
