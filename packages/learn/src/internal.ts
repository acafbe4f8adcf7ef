// For reasonlab's other packages only. It may change in any release.
export { type Method, methodOf } from './method.js';
export { klEstimate } from './objectives/surrogate.js';
export { checkedScore } from './rewards/checked-score.js';
export { checkedUpdate } from './simulated/checked-update.js';
export { optimizerOptions } from './simulated/optimize.js';
