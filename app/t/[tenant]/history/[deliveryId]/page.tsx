import type { Metadata } from "next";

export const metadata: Metadata = { title: "Delivery" };

export { DeliveryScreen as default } from "@/components/deliveries/delivery-screen";
