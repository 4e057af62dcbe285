/**
 * Shares out something scarce among tenants, and within a tenant among its lanes. Nobody may hold more than is left
 * free: one greedy tenant stops at half, two at a third each, and a newcomer always finds room.
 */
export class FairShare {
  private used = 0;
  private readonly usedByTenant = new Map<string, number>();

  constructor(private readonly capacity: number) {}

  get free(): number {
    return this.capacity - this.used;
  }

  /** Whether a lane of the tenant that holds this much already may take more. */
  allows(tenantId: string, laneHolds = 0): boolean {
    return laneHolds < this.free - (this.usedByTenant.get(tenantId) ?? 0);
  }

  tenantsAtTheirShare(): string[] {
    return [...this.usedByTenant.keys()].filter((tenantId) => !this.allows(tenantId));
  }

  /** A negative amount gives back. */
  take(tenantId: string, amount: number): void {
    const held = (this.usedByTenant.get(tenantId) ?? 0) + amount;
    if (held === 0) this.usedByTenant.delete(tenantId);
    else this.usedByTenant.set(tenantId, held);
    this.used += amount;
  }
}
