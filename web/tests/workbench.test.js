// All the page's tests, in one process so that they share a browser.

import "./views.js";
import "./saving.js";
import "./edits.js";
import "./adjudication.js";
import "./finding.js";
import "./entrance.js";
import "./models.js";
import "./sequences.js";
