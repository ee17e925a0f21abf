// Where this campaign's page and API are, and what this tab keeps for it across a reload.

const { campaign, seat } = document.body.dataset;

export const api = `/api/v1/campaigns/${campaign}`;
export const parts = `/t/${campaign}/parts`;
export const faceOf = (name) => `/t/${campaign}/face?${new URLSearchParams({ name })}`;

const key = (name) => JSON.stringify([campaign, seat, name]);
export const kept = (name) => JSON.parse(sessionStorage.getItem(key(name)));
export const keep = (name, value) => sessionStorage.setItem(key(name), JSON.stringify(value));
