export async function selfCheck(): Promise<void> {}
