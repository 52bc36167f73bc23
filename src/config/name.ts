export const configName = "ferrule.yaml";
