// Where this campaign's page and API are, and what this tab keeps for it across a reload.

import { root } from "./net.js";

const { campaign, seat } = document.body.dataset;

export const here = `${root}/t/${campaign}`;
export const api = `${root}/api/v1/campaigns/${campaign}`;
export const parts = `${here}/parts`;
export const faceOf = (name) => `${here}/face?${new URLSearchParams({ name })}`;

const key = (name) => JSON.stringify([campaign, seat, name]);
export const kept = (name, storage = sessionStorage) => JSON.parse(storage.getItem(key(name)));
export const keep = (name, value, storage = sessionStorage) => storage.setItem(key(name), JSON.stringify(value));
