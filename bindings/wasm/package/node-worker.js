import { parentPort } from "node:worker_threads";

import { answer } from "./answer.js";

parentPort?.on("message", (order) => answer(order, (message) => parentPort?.postMessage(message)));
