// Where this campaign's page and API are.

const { campaign } = document.body.dataset;

export const api = `/api/v1/campaigns/${campaign}`;
export const parts = `/t/${campaign}/parts`;
